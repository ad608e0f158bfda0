import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import type { Commitment, Message, Reader, Tx } from "@/lib/db/types";
import { formatRef } from "@/lib/github/refs";
import type { Whereabouts } from "@/lib/memory/whereabouts";
import type { Terms } from "@/lib/recovery/commitments";
import { redactText } from "@/lib/transcripts/redact";
import { commitmentKindSchema, detectCommitments, MAX_SENTENCE } from "./detect-commitments";
import { getRef, scopeOf } from "./refs";

export const declaredCommitmentSchema = z.strictObject({
  kind: commitmentKindSchema,
  text: z.string().trim().min(1).max(MAX_SENTENCE),
  ref: z.string().max(300).optional().describe("Issue or PR, e.g. #12."),
});
export type DeclaredCommitment = z.infer<typeof declaredCommitmentSchema>;

const WITH_MESSAGE = {
  message: { select: { id: true, address: true, subject: true, sentAt: true, originSessionId: true } },
} as const;
export type CommitmentWithMessage = Commitment & {
  message: Pick<Message, "id" | "address" | "subject" | "sentAt" | "originSessionId">;
};

/** What a sender declares is complete, so the wording is searched only when it declared nothing. */
export async function recordCommitments(
  tx: Tx,
  ctx: Runtime,
  message: Message,
  { project, session }: Whereabouts,
  { declared, detect }: { declared: readonly DeclaredCommitment[]; detect: boolean },
): Promise<void> {
  const scope = scopeOf(ctx, project);
  const detected = detect && declared.length === 0;
  const found = detected
    ? detectCommitments(message, scope.repo, scope.enterpriseHost)
    : declared.map(({ kind, text, ref }) => ({
        kind,
        text: redactText(text),
        ref: ref ? formatRef(getRef(ref, scope)) : null,
      }));
  if (found.length === 0) return;
  const lane =
    session?.laneRepo && session.laneNumber
      ? formatRef({ repo: session.laneRepo, number: session.laneNumber })
      : null;
  const origin = { messageSeq: message.seq, seatId: message.senderId, createdAt: message.sentAt };
  await tx.commitment.createMany({ data: found.map((each) => ({ ...each, ...origin, detected, lane })) });
}

/** The unresolved ones, newest first. A detected one also ends with its lane, which takes live state to know. */
export function openCommitments(db: Reader, seatId: string): Promise<CommitmentWithMessage[]> {
  return db.commitment.findMany({
    where: { seatId, resolvedAt: null },
    include: WITH_MESSAGE,
    orderBy: [{ messageSeq: "desc" }, { text: "asc" }],
  });
}

/** What decides when it ends. Only a detected one is tied to its author's lane. */
export function termsOf({ kind, text, ref, detected, lane, createdAt }: Commitment): Terms {
  return { kind, text, ref, endsWith: detected ? (lane ?? ref) : null, at: createdAt };
}
