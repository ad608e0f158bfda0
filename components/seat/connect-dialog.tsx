"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code, WithCode } from "@/components/ui/code";
import { CommandBlock } from "@/components/ui/command";
import { Dialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { SeatView } from "@/lib/seats/views";
import { SeatToken } from "./seat-token";

function HookSteps({ seat: { hooks, harness, host } }: { seat: SeatView }): ReactNode {
  if (hooks.state === "active") return <Notice kind="success">Connected. Its hooks have been heard.</Notice>;
  if (hooks.state === "installed") {
    return (
      <Notice kind="success">Installed. Do what the command says is left, and restart the agent.</Notice>
    );
  }
  const silent = hooks.state === "silent";
  return (
    <>
      <p>
        {silent ? <WithCode text={hooks.fix ?? ""} /> : `Run this once on ${host}, then restart the agent.`}
      </p>
      <CommandBlock args={silent ? "doctor" : `connect ${harness}`} />
      {!silent && (
        <p className="text-muted">
          It adds hooks, Watchbill's tools and a skill, for every folder. <Code>--dry-run</Code> shows the
          changes first, and <Code>disconnect</Code> undoes them.
        </p>
      )}
    </>
  );
}

export function ConnectDialog({ seat, onClose }: { seat: SeatView; onClose(): void }): ReactNode {
  const canHaveHooks = seat.hooks.state !== "none" || seat.hooks.fix !== null;
  return (
    <Dialog
      keepOnOutsideClick
      title={`${seat.hooks.state === "silent" ? "Reconnect" : "Connect"} ${seat.name}`}
      description={seat.hooks.reason}
      onClose={onClose}
      footer={<Button onClick={onClose}>Close</Button>}
    >
      {canHaveHooks ? (
        <div className="grid gap-3">
          <HookSteps seat={seat} />
          <Disclosure summary="Use a token instead, without hooks" summaryClassName="text-muted">
            <div className="pt-2">
              <SeatToken seat={seat} />
            </div>
          </Disclosure>
        </div>
      ) : (
        <SeatToken seat={seat} />
      )}
    </Dialog>
  );
}
