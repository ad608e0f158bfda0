"use client";

import type { ReactNode } from "react";
import { withQuery } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { plural } from "@/lib/core/text";
import type { GithubStatus } from "@/lib/github/views";
import { LANE_STATES } from "@/lib/work/filter";
import type { WorkLane } from "@/lib/work/views";
import { useFilters, useWork } from "./use-work";

function summarise(lanes: readonly WorkLane[]): string {
  const failing = lanes.filter(LANE_STATES.failing).length;
  const blocked = lanes.filter(LANE_STATES.blocked).length;
  const projects = new Set(lanes.map(({ project }) => project)).size;
  return [
    `${plural(lanes.length, "lane")} in ${plural(projects, "repository", "repositories")}`,
    failing && `${failing} failing CI`,
    blocked && `${blocked} blocked`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function GithubNotice({ github: { source, fault } }: { github: GithubStatus }): ReactNode {
  const { isAdmin } = useMe();
  if (!fault && source !== "none") return null;
  const needsToken = source === "none" || fault?.cause === "bad-token";
  const connect = (
    <ButtonLink href="/settings/github" size="sm">
      Connect GitHub
    </ButtonLink>
  );
  return (
    <Notice kind={fault ? "warning" : "info"} className="mb-3" action={isAdmin && needsToken && connect}>
      {fault
        ? `${fault.message} What you see is the last that was read. ${fault.remedy}`
        : `There is no GitHub token, so only the lanes of public repositories are read, and slowly.${isAdmin ? "" : " An admin can connect one."}`}
    </Notice>
  );
}

export function WorkFrame({ children }: { children: ReactNode }): ReactNode {
  const { data } = useWork();
  const { q, repo, state } = useFilters();
  const tabs = [
    { href: withQuery("/work", { q, repo, state }), label: "Lanes" },
    { href: withQuery("/work/graph", { q, repo, state }), label: "Graph" },
    { href: withQuery("/work/next", { repo }), label: "Next work" },
  ];
  return (
    <>
      <PageHeader title="Work" summary={data && data.lanes.length > 0 && summarise(data.lanes)} />
      {data && <GithubNotice github={data.github} />}
      <div className="-mt-2">
        <Tabs label="Work" tabs={tabs} />
      </div>
      {children}
    </>
  );
}
