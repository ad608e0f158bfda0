import type { Reader } from "@/lib/db/types";
import { failureOf } from "@/lib/github/failures";
import type { Link } from "@/lib/github/link";
import { explain, passes } from "./failure";
import type { Post, Step } from "./rows";
import { planComment } from "./steps/comment";
import { planLabel, planUnlabel } from "./steps/label";
import { PROJECT_NEEDS, planProject } from "./steps/project";
import type { Attempt, Plan, Progress } from "./steps/step";

const ISSUE_NEEDS = "the repo scope, or write access to the repository's Issues and Pull requests";
const LABEL_NEEDS = `${ISSUE_NEEDS}, and an account that may set labels there`;
const NO_TOKEN = "Watchbill has no GitHub token. Connect one under Settings, GitHub.";

const STEPS: Record<Step["kind"], { plan(attempt: Attempt): Promise<Plan>; needs: string }> = {
  comment: { plan: planComment, needs: ISSUE_NEEDS },
  label: { plan: planLabel, needs: LABEL_NEEDS },
  unlabel: { plan: planUnlabel, needs: LABEL_NEEDS },
  project: { plan: planProject, needs: PROJECT_NEEDS },
};

export interface Result {
  progress: Progress;
  /** It failed for a reason that may pass. */
  setback?: boolean;
  /** A write left and no answer told its fate, so GitHub may still be carrying it out. */
  inDoubt?: boolean;
}

/** Makes one write at most, and only if `mayWrite` agrees just before. Null when it did not. */
export async function attemptStep(
  db: Reader,
  link: Link,
  { post, step }: { post: Post; step: Step },
  mayWrite: () => Promise<boolean>,
): Promise<Result | null> {
  if (!link.credential.token) return { progress: { state: "failed", detail: NO_TOKEN } };
  const { plan, needs } = STEPS[step.kind];
  const known = await db.githubPost.findFirst({
    where: { repo: post.repo, number: post.number, commentId: { not: null } },
    orderBy: { seq: "desc" },
    select: { commentId: true },
  });
  const failed = (error: unknown, written: boolean): Result => {
    const failure = failureOf(error);
    const setback = passes(failure);
    const progress = { state: setback ? "pending" : "failed", detail: explain(failure, needs) } as const;
    return { progress, setback, inDoubt: written && setback };
  };

  let planned: Plan;
  try {
    planned = await plan({ link, post, step, knownCommentId: known?.commentId ?? null });
  } catch (error) {
    return failed(error, false);
  }
  if (!("write" in planned)) return { progress: planned };
  if (!(await mayWrite())) return null;
  return planned.write().then(
    (progress) => ({ progress }),
    (error: unknown) => failed(error, true),
  );
}
