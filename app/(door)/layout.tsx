import type { ReactNode } from "react";
import { DemoEntrance } from "@/components/demo/banner";
import { LogoMark } from "@/components/ui/logo";

export default function DoorLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-[26rem] flex-col gap-6 px-4 pt-[8dvh] pb-8 sm:pt-[14dvh]">
      <p className="flex items-center justify-center gap-2 font-semibold text-lg tracking-tight">
        <LogoMark />
        Watchbill
      </p>
      {children}
      <DemoEntrance />
    </main>
  );
}
