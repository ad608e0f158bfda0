import type { ReactNode } from "react";
import { SettingsNav } from "@/components/settings/settings-nav";
import { PageHeader } from "@/components/ui/page-header";

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-6xl md:pt-3">
      <PageHeader title="Settings" />
      <div className="grid grid-cols-1 items-start gap-x-8 gap-y-3 md:grid-cols-[11rem_minmax(0,1fr)]">
        <SettingsNav />
        <div className="grid grid-cols-1 gap-4">{children}</div>
      </div>
    </div>
  );
}
