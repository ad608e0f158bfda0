"use client";

import { CircleCheck, CircleDashed, Globe, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { CLOCK_REFRESH_MS, useApi, useWrite } from "@/components/data/use-api";
import { StateBadge, type StateLook } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { GithubStatus } from "@/lib/github/views";
import { TokenForm } from "./token-form";

const SOURCES = { environment: "GITHUB_TOKEN", pasted: "a pasted token", gh: "the gh CLI's token" };

function lookOf({ source, login, fault }: GithubStatus): StateLook {
  if (fault) return { label: "Not reading", tone: "yellow", icon: TriangleAlert };
  if (source === "none") return { label: "Public repositories only", tone: "neutral", icon: Globe };
  if (!login) return { label: "Not verified", tone: "neutral", icon: CircleDashed };
  return { label: "Connected", tone: "green", icon: CircleCheck };
}

function describe({ source, login, host }: GithubStatus): string {
  if (source === "none") {
    return `Without a token, ${host} shows only public repositories and allows 60 requests an hour.`;
  }
  return `Watchbill reads ${host}${login ? ` as ${login}` : ""}, with ${SOURCES[source]}.`;
}

export function GithubConnection(): ReactNode {
  const status = useApi<GithubStatus>(
    "/github",
    { topics: ["github"] },
    { refetchInterval: CLOCK_REFRESH_MS },
  );
  return (
    <Card
      title="GitHub"
      description="The live state of issues, pull requests and CI."
      actions={status.data && <StateBadge look={lookOf(status.data)} />}
    >
      <Loaded query={status}>{(data) => <Connection status={data} />}</Loaded>
    </Card>
  );
}

function Connection({ status }: { status: GithubStatus }): ReactNode {
  const { isAdmin } = useMe();
  const disconnect = useWrite(() => api("DELETE", "/github"));
  const { source, fault } = status;
  const stored = source === "pasted" || source === "gh";
  const rejected = fault?.cause === "bad-token";
  return (
    <div className="grid gap-4">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p className="min-w-0 wrap-anywhere">{describe(status)}</p>
        {isAdmin && (stored || (rejected && source === "none")) && (
          <Button variant="danger" busy={disconnect.isPending} onClick={() => disconnect.mutate()}>
            Disconnect
          </Button>
        )}
      </div>
      {fault && (
        <Notice kind="warning">
          {fault.message} {fault.remedy}
        </Notice>
      )}
      {disconnect.error && <Notice kind="error">{disconnect.error.message}</Notice>}
      {!isAdmin && <p className="text-muted">An admin can change the connection.</p>}
      {isAdmin && (!stored || rejected) && <TokenForm overrides={source === "environment"} />}
    </div>
  );
}
