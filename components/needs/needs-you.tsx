"use client";

import type { ReactNode } from "react";

export function NeedsYou(): ReactNode {
  return null;
}
