"use client";

import { useQuery } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useEffect } from "react";
import type { Role } from "@/lib/auth/caller";
import { api } from "./api";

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
  // Asked whenever the change stream is lost, as it is at a change of role. The page was drawn for the old one.
  const role = useQuery<{ role: Role }>({
    queryKey: ["/me"],
    queryFn: () => api("GET", "/me"),
    enabled: false,
  }).data?.role;
  useEffect(() => {
    if (role && role !== me.role) location.reload();
  }, [role, me.role]);
  return <MeContext value={me}>{children}</MeContext>;
}

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe works only inside the signed-in shell.");
  return me;
}
