import { isDelegation } from "./delegation";
import type { SeatRecord, Turn } from "./evidence";
import { distinct, type Mention, mentionsIn } from "./text/mentions";

/** Something the agent wrote or did, and so may still believe. */
export interface Statement {
  source: "handover" | "handover file" | "checkpoint" | "delegated checkpoint" | "turn" | "commitment";
  at: Date;
  text: string;
  /** Read from a transcript, where refs also come up in passing. */
  transcribed: boolean;
  mentions: Mention[];
}

export function textOfTurn(turn: Turn): string {
  return [turn.prompt.slice(0, 4000), turn.thought.slice(0, 4000), turn.response.slice(-8000)].join("\n\n");
}

function state(
  record: SeatRecord,
  source: Statement["source"],
  at: Date,
  text: string,
  refs: string[] = [],
): Statement {
  return { source, at, text, transcribed: false, mentions: mentionsIn(text, refs, record) };
}

/** A file stays in the checkout long after its work, so one from before the turns does not say what the work is. */
export function isFileCurrent({ handoverFile, turns }: SeatRecord): boolean {
  const worked = turns.length > 2 || turns.some(({ files }) => files.length > 0);
  return handoverFile !== null && (!worked || turns.some(({ at }) => at <= handoverFile.at));
}

function fileStatements(record: SeatRecord): Statement[] {
  const file = record.handoverFile;
  return file ? [state(record, "handover file", file.at, file.text)] : [];
}

/** Newest first. */
export function statementsOf(record: SeatRecord): Statement[] {
  const { handover, checkpoint } = record;
  return [
    ...(handover
      ? [state(record, "handover", handover.sentAt, `${handover.subject}\n\n${handover.body}`, handover.refs)]
      : []),
    ...(isFileCurrent(record) ? fileStatements(record) : []),
    ...(checkpoint ? [state(record, "checkpoint", checkpoint.at, checkpoint.text)] : []),
    ...record.turns.map((turn) => ({
      ...state(record, "turn", turn.at, textOfTurn(turn), turn.refs),
      transcribed: !turn.noted,
    })),
  ].sort((a, b) => b.at.getTime() - a.at.getTime());
}

/** What the brief repeats, and so must verify, though it does not say what the lane is. */
export function sideStatementsOf(record: SeatRecord): Statement[] {
  return [
    ...record.commitments.flatMap(({ at, text, ref }) =>
      ref ? [state(record, "commitment", at, text, [ref])] : [],
    ),
    ...record.unread
      .filter(isDelegation)
      .map(({ sentAt, subject, body, refs }) =>
        state(record, "delegated checkpoint", sentAt, `${subject}\n\n${body}`, refs),
      ),
    ...(isFileCurrent(record) ? [] : fileStatements(record)),
  ];
}

export function refsOf(statements: readonly Statement[]): string[] {
  return distinct(statements.flatMap(({ mentions }) => mentions.map(({ ref }) => ref)));
}

export function mentionsOf(statements: readonly Statement[], ref: string): Mention[] {
  return statements.flatMap(({ mentions }) => mentions.filter((mention) => mention.ref === ref));
}
