import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AlertSettings } from "@/components/alerts/alert-settings";

export const metadata: Metadata = { title: "Alerts" };

export default function AlertsPage(): ReactNode {
  return <AlertSettings />;
}
