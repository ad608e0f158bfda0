import type { SeatRecord, Turn } from "./evidence";
import { distinct, type Mention, mentionsIn } from "./text/mentions";

/** Something the agent wrote or did, and so may still believe. */
export interface Statement {
  source: "handover" | "checkpoint" | "turn" | "commitment";
  at: Date;
  text: string;
  /** Read from a transcript, where refs also come up in passing. */
  transcribed: boolean;
  mentions: Mention[];
}

export function textOfTurn(turn: Turn): string {
  return [turn.prompt.slice(0, 4000), turn.thought.slice(0, 4000), turn.response.slice(-8000)].join("\n\n");
}

/** Newest first. */
export function statementsOf(record: SeatRecord): Statement[] {
  const { handover, checkpoint } = record;
  const state = (source: Statement["source"], at: Date, text: string, refs: string[]): Statement => ({
    source,
    at,
    text,
    transcribed: false,
    mentions: mentionsIn(text, refs, record),
  });
  return [
    ...(handover
      ? [state("handover", handover.sentAt, `${handover.subject}\n\n${handover.body}`, handover.refs)]
      : []),
    ...(checkpoint ? [state("checkpoint", checkpoint.at, checkpoint.text, [])] : []),
    ...record.turns.map((turn) => ({
      ...state("turn", turn.at, textOfTurn(turn), turn.refs),
      transcribed: !turn.noted,
    })),
  ].sort((a, b) => b.at.getTime() - a.at.getTime());
}

export function promisesOf(record: SeatRecord): Statement[] {
  return record.commitments.flatMap(({ at, text, ref }) =>
    ref
      ? [
          {
            source: "commitment" as const,
            at,
            text,
            transcribed: false,
            mentions: mentionsIn(text, [ref], record),
          },
        ]
      : [],
  );
}

export function refsOf(statements: readonly Statement[]): string[] {
  return distinct(statements.flatMap(({ mentions }) => mentions.map(({ ref }) => ref)));
}

export function mentionsOf(statements: readonly Statement[], ref: string): Mention[] {
  return statements.flatMap(({ mentions }) => mentions.filter((mention) => mention.ref === ref));
}
