"use client";

import type { ReactNode } from "react";

export function AlertNotifier(): ReactNode {
  return null;
}
