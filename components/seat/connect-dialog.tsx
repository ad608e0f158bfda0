"use client";

import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { SeatDetail } from "@/lib/seats/views";

function instructions(harness: string, url: string, token: string): { where: string; text: string } {
  const bearer = `Bearer ${token}`;
  if (harness === "claude-code") {
    return {
      where: "Run this in the agent's checkout, then restart Claude Code.",
      text: `claude mcp add --transport http watchbill ${url} --header "Authorization: ${bearer}"`,
    };
  }
  if (harness === "codex") {
    return {
      where: "Add this to the config.toml that this agent's Codex reads, outside git, then restart Codex.",
      text: `[mcp_servers.watchbill]\nurl = "${url}"\nhttp_headers = { Authorization = "${bearer}" }\ndefault_tools_approval_mode = "approve"`,
    };
  }
  return {
    where: "Give the agent this MCP server, over streamable HTTP.",
    text: `${url}\nAuthorization: ${bearer}`,
  };
}

export function ConnectDialog({ seat, onClose }: { seat: SeatDetail; onClose(): void }): ReactNode {
  const create = useWrite(() => api<{ token: string }>("POST", "/tokens", { seat: seat.id }));
  const steps = create.data && instructions(seat.harness, `${location.origin}/api/mcp`, create.data.token);
  const footer = (
    <>
      <Button onClick={onClose}>{steps ? "Done" : "Cancel"}</Button>
      {!steps && (
        <Button variant="primary" busy={create.isPending} onClick={() => create.mutate()}>
          Create its token
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      keepOnOutsideClick
      title={`Connect ${seat.name}`}
      description="With a token of its own, the agent reads its mail, collects briefs and searches the team's memory over MCP."
      onClose={onClose}
      footer={footer}
    >
      {create.error && <Notice kind="error">{create.error.message}</Notice>}
      {steps && (
        <div className="grid gap-3">
          <p>{steps.where}</p>
          <CodeBlock text={steps.text} copy="the settings" />
          <Notice kind={seat.connected ? "success" : "info"}>
            {seat.connected ? "The agent has called Watchbill." : "The token is shown only this once."}
          </Notice>
        </div>
      )}
    </Dialog>
  );
}
