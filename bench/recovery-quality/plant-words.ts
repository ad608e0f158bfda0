import { AGO, type Draft, MATES, SEAT } from "./history";

/** Puts a sentence in the handover or in one of the last five turns but one. Returns where. */
export function state(draft: Draft, sentence: string): "handover" | "turn" {
  const { dice, turns } = draft;
  const turn = turns.at(-dice.between(2, 6));
  if (!turn || (draft.pressure.handoverBytes > 0 && dice.chance(0.6))) {
    draft.statusLines.push(sentence);
    return "handover";
  }
  turn.reply += ` ${sentence}`;
  return "turn";
}

function redirect(draft: Draft): void {
  const { dice, phrasings, pressure } = draft;
  const isForeign = pressure.foreign && dice.chance(0.5);
  const { parts, spans } = draft.word(isForeign ? phrasings.foreign.redirects : phrasings.redirects);
  const [subject, body] = parts;
  const ago = dice.between(3, AGO.handover - 5);
  draft.mail.push({ ago, from: dice.pick(MATES), to: `@${SEAT}`, subject, body, urgent: dice.chance(0.3) });
  draft.facts.push({ kind: "redirect", spans: spans[1] });
}

function promise(draft: Draft): void {
  const { dice } = draft;
  const { parts, spans } = draft.word(draft.phrasings.promises);
  const [subject, body] = parts;
  const declares = dice.chance(0.25) ? spans[1].join(" ") : undefined;
  const ago = dice.between(20, AGO.firstTurn - 10);
  draft.mail.push({ ago, from: SEAT, to: `@${dice.pick(MATES)}`, subject, body, declares });
  draft.facts.push({ kind: declares ? "promise, declared" : "promise, in the wording", spans: spans[1] });
}

function correction(draft: Draft): void {
  const { dice } = draft;
  const { parts, spans } = draft.word(draft.phrasings.corrections);
  const [claim, subject, body] = parts;
  const ago = dice.between(3, state(draft, claim) === "handover" ? AGO.handover - 5 : AGO.github);
  const read = dice.chance(0.3);
  draft.mail.push({ ago, from: dice.pick(MATES), to: `@${SEAT}`, subject, body, read });
  const fact = { kind: `teammate's correction, ${read ? "read" : "unread"}`, spans: spans[2] };
  draft.facts.push(fact);
  draft.claims.push({ spans: spans[0], correction: fact });
}

function memory(draft: Draft): void {
  const { dice } = draft;
  const { parts, spans } = draft.word(draft.phrasings.memories);
  const by = dice.chance(0.5) ? SEAT : dice.pick(MATES);
  draft.notes.push({ ago: dice.between(3000, 40_000), by, prompt: parts[0], reply: parts[1] });
  draft.facts.push({ kind: "earlier decision in memory", spans: spans[1] });
}

function options(draft: Draft): void {
  const { parts, spans } = draft.word(draft.phrasings.options);
  const index = draft.turns.length - draft.dice.between(2, 4);
  const [offer, answer] = draft.turns.slice(index);
  if (!offer || !answer) return;
  offer.reply = parts[0];
  answer.prompt = parts[1];
  draft.facts.push({ kind: "options behind an answer", spans: [...spans[0], parts[1]] });
}

function direction(draft: Draft): void {
  const { roadmap, dice } = draft;
  const { parts, spans } = draft.word(draft.phrasings.directions);
  roadmap.lines.splice(dice.between(0, roadmap.lines.length), 0, parts[0]);
  roadmap.changed = true;
  draft.facts.push({ kind: "change of direction", spans: spans[0] });
}

function sibling(draft: Draft): void {
  const { lane } = draft;
  const n = draft.freshNumber();
  const url = `https://github.com/${lane.sibling}/pull/${n}`;
  const [title, reply] = draft.word(draft.phrasings.siblings, { n, url }).parts;
  draft.earlierTurns.push({ prompt: `${title} in ${lane.sibling}.`, reply });
  draft.world.repos[lane.sibling] = { pulls: [{ number: n, title }] };
  draft.facts.push({ kind: "work in a sibling repository", spans: [title, lane.sibling, String(n)] });
}

/** Options come first, as they replace a reply that others add to. */
export const WORDED_PLANTS = [options, redirect, promise, correction, memory, direction, sibling];
