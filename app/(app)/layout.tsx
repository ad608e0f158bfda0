import type { ReactNode } from "react";
import { MeProvider } from "@/components/data/me";
import { DemoBanner } from "@/components/demo/banner";
import { AppShell } from "@/components/shell/app-shell";
import { pageContext } from "@/lib/auth/page-context";
import { hasRole } from "@/lib/auth/permissions";

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { caller } = await pageContext();
  const me = {
    name: caller.name,
    role: "role" in caller ? caller.role : ("viewer" as const),
    mayRead: hasRole(caller, "reader"),
    mayAct: hasRole(caller, "operator"),
    isAdmin: hasRole(caller, "admin"),
  };
  return (
    <MeProvider me={me}>
      <DemoBanner />
      <AppShell>{children}</AppShell>
    </MeProvider>
  );
}
