"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CloudDownload, FolderGit2, KeyRound, ListChecks } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { setInAddress } from "@/components/data/address";
import { api, withQuery } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { wroteLately } from "@/components/data/own-writes";
import { CLOCK_REFRESH_MS } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { lazyDialog } from "@/components/ui/lazy";
import { EmptyState, Loaded, LoadMore } from "@/components/ui/states";
import { Steady } from "@/components/ui/steady";
import { repoOfRef, shortRef } from "@/lib/work/refs";
import type { Candidate, IssueStanding, NextWork as Ranking, RepoStatus } from "@/lib/work/views";
import { Coverage } from "./coverage";
import { NoMatch } from "./filtered-lanes";
import { OUTWARD } from "./item-link";
import { Chip, Toolbar } from "./toolbar";
import { FOLLOWS_WORK, useFilters, useWork } from "./use-work";

const HandDialog = lazyDialog(() => import("./hand-dialog").then((module) => module.HandDialog));

const PAGE = 50;
const MOST = 1000;

const STANDINGS: Record<IssueStanding, { label: string; none: string }> = {
  ready: { label: "Ready", none: "No issue is free to take" },
  claimed: { label: "Claimed", none: "No open issue is claimed" },
  blocked: { label: "Blocked", none: "No unclaimed issue is blocked" },
  held: { label: "On hold", none: "No issue is on hold" },
  unknown: { label: "Unknown", none: "No issue is left out for want of an answer" },
};

function IssueRow({ issue, onHand }: { issue: Candidate; onHand: (() => void) | null }): ReactNode {
  const { ref, title, url, rank, reasons } = issue;
  return (
    <li data-row className="flex items-start gap-3 px-4 py-2 hover:bg-subtle/60">
      {rank !== null && (
        <span className="min-w-5 shrink-0 text-right font-medium text-muted leading-6 tabular-nums">
          {rank}
        </span>
      )}
      <div className="min-w-0 flex-1 wrap-anywhere">
        <a href={url || undefined} {...OUTWARD} className="block w-fit py-0.5 hover:underline">
          <span className="mr-1 font-medium">{title}</span>{" "}
          <span title={ref} className="inline-flex max-w-[min(100%,18rem)] text-muted">
            <span className="truncate">{repoOfRef(ref)}</span>
            <span className="shrink-0">{shortRef(ref, repoOfRef(ref))}</span>
          </span>
        </a>
        <p
          className="text-muted text-xs leading-5"
          title={
            rank
              ? reasons.map(({ text, points }) => `${points < 0 ? "" : "+"}${points}  ${text}`).join("\n")
              : undefined
          }
        >
          {reasons.map(({ text }) => text).join(" · ")}
        </p>
      </div>
      {onHand && (
        <Button size="sm" className="self-center" aria-label={`Hand to… ${ref}`} onClick={onHand}>
          Hand to…
        </Button>
      )}
    </li>
  );
}

function NoIssues({ standing, repos }: { standing: IssueStanding; repos: readonly RepoStatus[] }): ReactNode {
  const { q, repo } = useFilters();
  if (q || (repo && repos.length === 0)) return <NoMatch noun="issues" />;
  if (repos.every(({ readAt }) => !readAt)) {
    const failure = repos.find((each) => each.failure)?.failure;
    return (
      <EmptyState icon={CloudDownload} title="The open issues have not been read yet">
        {failure
          ? `${failure.message} ${failure.remedy}`
          : "They appear here as soon as GitHub has answered."}
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ListChecks} title={STANDINGS[standing].none}>
      {standing === "ready" &&
        "The other filters show what was left out, and why. A new issue on GitHub appears here by itself."}
    </EmptyState>
  );
}

function Ranked({ repos }: { repos: readonly RepoStatus[] }): ReactNode {
  const { mayAct } = useMe();
  const { q, repo } = useFilters();
  const asked = useSearchParams().get("standing") ?? "";
  const standing = Object.hasOwn(STANDINGS, asked) ? (asked as IssueStanding) : "ready";
  const [limit, setLimit] = useState(PAGE);
  const [handing, setHanding] = useState<Candidate | null>(null);
  const path = withQuery("/work/next", { standing, repo, q, limit: String(limit) });
  const ranking = useQuery({
    queryKey: [path],
    queryFn: async () => ({ ...(await api<Ranking>("GET", path)), path }),
    meta: FOLLOWS_WORK,
    refetchInterval: CLOCK_REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  const inView = repos.filter((each) => !repo || each.repo === repo);
  return (
    <>
      <Toolbar noun="issues" repos={repos.map((each) => each.repo)}>
        {Object.entries(STANDINGS).map(([name, { label }]) => (
          <Chip
            key={name}
            label={label}
            count={
              inView.some(({ readAt }) => readAt) ? ranking.data?.counts[name as IssueStanding] : undefined
            }
            pressed={name === standing}
            onClick={() => setInAddress({ standing: name === "ready" ? "" : name })}
          />
        ))}
      </Toolbar>
      {inView.length > 0 && <Coverage repos={inView} />}
      <Card flush>
        <Loaded query={ranking}>
          {({ issues, nextCursor, path: view }) => (
            <Steady
              items={issues.map((issue) => ({ ...issue, id: issue.ref }))}
              view={view}
              expected={wroteLately}
            >
              {(rows) =>
                rows.length === 0 ? (
                  <NoIssues standing={standing} repos={inView} />
                ) : (
                  <>
                    <ol aria-label={`${STANDINGS[standing].label} issues`} className="divide-y">
                      {rows.map((issue) => (
                        <IssueRow
                          key={issue.ref}
                          issue={issue}
                          onHand={mayAct && issue.rank ? () => setHanding(issue) : null}
                        />
                      ))}
                    </ol>
                    <LoadMore
                      list={{
                        hasMore: nextCursor !== null && limit < MOST,
                        loadingMore: ranking.isPlaceholderData,
                        loadMore: () => setLimit(Math.min(MOST, limit * 2)),
                      }}
                    />
                  </>
                )
              }
            </Steady>
          )}
        </Loaded>
      </Card>
      {handing && <HandDialog issue={handing} onClose={() => setHanding(null)} />}
    </>
  );
}

function Unranked({ hasToken }: { hasToken: boolean }): ReactNode {
  return (
    <Card flush>
      {hasToken ? (
        <EmptyState icon={FolderGit2} title="No repository on GitHub is in use">
          Issues come from the repositories that a seat has worked in during the last two weeks. Start an
          agent in a clone of one.
        </EmptyState>
      ) : (
        <EmptyState icon={KeyRound} title="Next work needs a GitHub token">
          Without one, GitHub allows too few requests to read a repository's issues and what blocks them. An
          admin connects it under Settings, GitHub.
        </EmptyState>
      )}
    </Card>
  );
}

export function NextWork(): ReactNode {
  const work = useWork();
  return (
    <div className={work.data ? undefined : "rounded-lg border bg-surface"}>
      <Loaded query={work}>
        {({ github, repos }) =>
          github.source !== "none" && repos.length > 0 ? (
            <Ranked repos={repos} />
          ) : (
            <Unranked hasToken={github.source !== "none"} />
          )
        }
      </Loaded>
    </div>
  );
}
