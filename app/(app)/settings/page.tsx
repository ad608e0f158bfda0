import { redirect } from "next/navigation";
import { adminPageContext } from "@/lib/auth/page-context";

export default async function SettingsPage(): Promise<never> {
  await adminPageContext();
  redirect("/settings/sources");
}
