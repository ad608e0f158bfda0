import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { clip } from "@/lib/core/text";
import type { Project } from "@/lib/db/types";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { parseRef } from "@/lib/github/refs";
import { numberOfBranch } from "@/lib/ingest/fold/lane-clues";
import { getRef, scopeOf } from "@/lib/mail/refs";
import { redactText } from "@/lib/transcripts/redact";
import { isCommonBranch, type PlacedLane } from "./names";

export const laneTextSchema = z.union([z.string().trim().min(1).max(255), z.int()]).transform(String);

const MEANT_AS_REF = /^(?:(?:pr|pull request|issue) ?)?#?\d+$|^[^#]*#\d*$|^https?:/i;
/** What git refuses in a branch's name. */
const NO_BRANCH = /[\s\p{Cc}~^:?*[\\]|\.\.|@\{|\/\/|^[-/.]|[/.]$/u;

/** An issue or pull request in any form, or the name of one of the project's branches. */
export function parseLane(ctx: Runtime, text: string, project: Project): PlacedLane {
  const projectId = project.id;
  if (MEANT_AS_REF.test(text) || parseRef(text, project.repo, enterpriseHostOf(ctx.env))) {
    const { repo, number } = getRef(text, scopeOf(ctx, project));
    return { projectId, laneRepo: repo, laneNumber: number, laneBranch: null };
  }
  const branch = text.replace(/^branch /i, "");
  if (NO_BRANCH.test(branch) || redactText(branch) !== branch) {
    const shown = clip(redactText(text), 80);
    throw new WatchbillError(
      "invalid_input",
      `"${shown}" is no lane. Write #12, owner/name#12 or a branch's name.`,
    );
  }
  if (isCommonBranch(branch)) {
    throw new WatchbillError(
      "invalid_input",
      `The team shares ${branch}. Name an issue, or a branch of your own.`,
    );
  }
  const laneNumber = project.repo ? numberOfBranch(branch) : null;
  return { projectId, laneRepo: project.repo, laneNumber, laneBranch: branch };
}
