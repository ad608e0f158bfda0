import { times } from "../recovery/dice";
import { AGO, type Draft, SEAT } from "./history";

function logOf(draft: Draft): string[] {
  const { dice, phrasings, pressure } = draft;
  const sentence = (): string =>
    pressure.foreign && dice.chance(0.6)
      ? draft.word(phrasings.foreign.noise).parts[1]
      : draft.word(phrasings.noise.log).parts[0];
  const paragraphs: string[] = [];
  while (Buffer.byteLength(paragraphs.join("\n\n")) < pressure.handoverBytes) {
    paragraphs.push(times(dice.between(1, 4), sentence).join(" "));
  }
  return paragraphs;
}

/** One decision stands under a heading, and one somewhere in the log. The sections come in any order. */
export function writeHandover(draft: Draft): void {
  const { dice, phrasings, pressure, lane } = draft;
  const headings = dice.pick(phrasings.handovers);
  const read = dice.chance(0.5);
  const [first = "", second = ""] = dice.shuffled(phrasings.decisions);
  const listed = draft.word(pressure.foreign ? phrasings.foreign.decisions : [first]);
  const inline = draft.word([second]);
  const log = logOf(draft);
  log[dice.between(0, log.length - 1)] += ` ${inline.parts[0]}`;
  const status = [`${lane.topic}: #${lane.issue}, on \`${lane.branch}\`.`, ...draft.statusLines];
  const sections = [
    `${headings.log}\n${log.join("\n\n")}`,
    `${headings.decisions}\n- ${listed.parts[0]}`,
    `${headings.status}\n${status.map((line) => `- ${line}`).join("\n")}`,
  ];
  const subject = draft.word([headings.subject]).parts[0];
  const body = dice.shuffled(sections).join("\n\n");
  draft.mail.push({ ago: AGO.handover, from: SEAT, to: "@me", subject, body, read, handover: true });
  draft.facts.push(
    { kind: "handover decision, under a heading", spans: listed.spans[0] },
    { kind: "handover decision, in passing", spans: inline.spans[0] },
  );
}
