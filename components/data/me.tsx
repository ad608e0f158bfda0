"use client";

import { createContext, type ReactNode, use } from "react";
import type { Role } from "@/lib/auth/caller";

export interface Me {
  name: string;
  role: Role;
  /** These only choose what to draw. The operations enforce the roles. */
  mayRead: boolean;
  mayAct: boolean;
  isAdmin: boolean;
}

const MeContext = createContext<Me | null>(null);

export function MeProvider({ me, children }: { me: Me; children: ReactNode }): ReactNode {
  return <MeContext value={me}>{children}</MeContext>;
}

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe works only inside the signed-in shell.");
  return me;
}
