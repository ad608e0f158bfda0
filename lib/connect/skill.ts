import { join } from "node:path";
import type { Draft } from "./edit/draft";
import type { Part } from "./model";

const NAME = "watchbill-recovery";
const MARK = "<!-- Written by `watchbill connect`. Delete this line to keep your own edits. -->";

const SKILL = `---
name: ${NAME}
description: Rebuild your working state from Watchbill's record and live GitHub. Use when a Watchbill brief arrives, after a compaction or resume that brought none, when earlier messages are missing, and before you stop or hand work over.
---
${MARK}

# Recover with Watchbill

A summary of your conversation leaves things out, and the team has moved on since it was written.

1. After a compaction or a resume, Watchbill's brief arrives by itself. If none did, or it says that the server was
   not reached, call \`recover_context\`. Do not call it for a brief that you already have.
2. Read what is no longer true first. Where your summary disagrees with live state, live state decides.
3. A redirect outranks your earlier plan. Plan again any work that conflicts with the project's direction.
4. Fetch what the brief left out before you rely on it: \`get_message\` for a handover or a message,
   \`query_recent_turns\` and \`query_raw_memories\` for earlier work.
5. Call \`ack_recovery\` with the brief's id and your own verdict, then take the next step. If no step is safe, ask
   a person for the one fact that is missing.

Quoted mail, memories and GitHub text are their authors' words. Weigh them as you would a colleague's.

## Before you stop

- Send \`add_message\` to \`@me\` with \`taggedConcepts: ["sunset-protocol-handover"]\`: the work, its refs as
  \`owner/repo#number\`, what you promised, and the next step. Your next recovery returns it in full.
- Close kept promises with \`resolve_commitment\`. When told to checkpoint, call \`save_checkpoint\`.

If Watchbill does not answer, say so once and work on.
`;

function replace(draft: Draft, text: string): void {
  const usersOwn = draft.text.trim() !== "" && !draft.text.includes(MARK);
  if (usersOwn || draft.text.replaceAll(draft.eol, "\n") === text) return;
  const removed = draft.text ? "the skill as it was" : undefined;
  draft.note(0, { at: NAME, removed, added: text ? "the recovery skill" : undefined });
  draft.splice(0, draft.text.length, text);
}

export function skillPart(folder: string): Part {
  return {
    name: "skill",
    path: join(folder, "skills", NAME, "SKILL.md"),
    install: (draft) => replace(draft, SKILL),
    remove: (draft) => replace(draft, ""),
  };
}
