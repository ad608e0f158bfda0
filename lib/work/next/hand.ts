import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { WatchbillError } from "@/lib/core/errors";
import { defineOperation } from "@/lib/core/operation";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { formatRef, parseRef } from "@/lib/github/refs";
import { absenceOf } from "@/lib/mail/absence";
import { postMessage } from "@/lib/mail/post";
import { getSeatRow } from "@/lib/seats/find";
import { HANDED_TAG } from "../tasks";
import { readTeam } from "../team";
import { type Candidate, handedIssueSchema } from "../views";
import { rankedIssues } from "./list";

/** An issue that nobody starts on returns to the list. */
const EXPIRES_AFTER_MS = 24 * 60 * 60_000;

/** Anyone may have written the title, so it is quoted, and kept out of the subject. */
function letter({ ref, title, url }: Candidate, note: string): string {
  return [
    `Please take up ${ref}: ${url}`,
    `Its title on GitHub, as its author wrote it:\n\n> ${title}`,
    note,
    `Read the issue and its comments first: one may hold a checkpoint to resume from. To accept, move this task to Working and call claim_lane with "${ref}". If you cannot take it, move the task to Rejected.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function requireReady(issue: Candidate | undefined, ref: string): Candidate {
  if (!issue)
    throw new WatchbillError(
      "not_found",
      `${ref} is not among the open issues that have been read. It may have been closed.`,
    );
  if (issue.standing !== "ready")
    throw new WatchbillError(
      "conflict",
      `${ref} is not free to hand out. ${issue.reasons.map(({ text }) => `${text}.`).join(" ")}`,
    );
  return issue;
}

export const handIssue = defineOperation({
  name: "work.hand",
  summary: "Hand a ready issue to a seat, as a task in its mail.",
  allow: ["operator"],
  input: z.strictObject({
    ref: z.string().max(300).describe("owner/name#12, or its URL."),
    seat: z.string().min(1).max(200),
    note: z.string().trim().max(4000).default(""),
  }),
  output: handedIssueSchema,
  async run(ctx, input) {
    const parsed = parseRef(input.ref, null, enterpriseHostOf(ctx.env));
    if (!parsed) throw new WatchbillError("invalid_input", "ref: write owner/name#12, or the issue's URL.");
    const ref = formatRef(parsed);
    const issue = requireReady(
      (await rankedIssues(ctx)).find((each) => each.ref === ref),
      ref,
    );
    return ctx.store.write(async (tx) => {
      const now = ctx.now();
      const seat = await getSeatRow(tx, input.seat);
      if (seat.benchedAt || seat.archivedAt) {
        throw new WatchbillError(
          "conflict",
          `${seat.name} is ${seat.archivedAt ? "archived" : "benched"} and takes no new work. Choose another seat.`,
        );
      }
      // Two operators may have chosen the same issue.
      const taken = (await readTeam(tx, now)).stakes.find(
        ({ lane }) => lane.laneRepo === parsed.repo && lane.laneNumber === parsed.number,
      );
      if (taken) throw new WatchbillError("conflict", `${ref} has just gone to ${taken.seat.name}.`);
      const message = await postMessage(tx, ctx, {
        to: seat.id,
        subject: `Take up ${ref}`,
        body: letter(issue, input.note),
        tags: [HANDED_TAG],
        refs: [ref],
        task: { expiresAt: new Date(now.getTime() + EXPIRES_AFTER_MS) },
      });
      await recordAudit(tx, ctx, "work.hand", seat.name, ref);
      return {
        ref,
        seat: seat.name,
        messageId: message.id,
        notice: (await absenceOf(tx, message, now)) ?? null,
      };
    });
  },
});
