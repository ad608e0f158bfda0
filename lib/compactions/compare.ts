import { storable } from "@/lib/core/text";
import { FACT_KINDS, type Fact, type Facts, noFacts } from "./facts";
import { type Mentions, mentionsOf } from "./mentions";
import type { Loss } from "./views";

const MAX_LISTED = 200;

/** What stood in the agent's context afterwards. */
export interface Remains {
  summary: string;
  /** The prompts that the harness kept word for word. */
  retained: string;
  brief: string;
}

type Judges = Record<keyof Remains, Mentions>;

function judgesOf({ summary, retained, brief }: Remains, facts: Facts): Judges {
  return {
    summary: mentionsOf(summary, facts),
    retained: mentionsOf(retained, facts),
    brief: mentionsOf(brief, facts),
  };
}

function lossOf(kind: keyof Facts, facts: readonly Fact[], judges: Judges): Loss {
  const unsummarised = facts.filter(({ text }) => !judges.summary[kind](text));
  const dropped = unsummarised
    .filter(({ text }) => !judges.retained[kind](text))
    .map((fact) => ({ ...fact, text: storable(fact.text), restored: judges.brief[kind](fact.text) }))
    .sort((a, b) => Number(b.weighty) - Number(a.weighty) || b.index - a.index);
  return {
    total: facts.length,
    summarised: facts.length - unsummarised.length,
    retained: unsummarised.length - dropped.length,
    restored: dropped.filter(({ restored }) => restored).length,
    dropped: dropped.slice(0, MAX_LISTED),
  };
}

export function compare(facts: Facts, remains: Remains): Record<keyof Facts, Loss> {
  const judges = judgesOf(remains, facts);
  const of = (kind: keyof Facts): Loss => lossOf(kind, [...facts[kind].values()], judges);
  return { refs: of("refs"), files: of("files"), instructions: of("instructions") };
}

/** What the agent still had after a compaction, and so can lose at the next. */
export function survivors(facts: Facts, remains: Remains): Facts {
  const judges = Object.values(judgesOf(remains, facts));
  const kept = noFacts();
  for (const kind of FACT_KINDS) {
    for (const [text, fact] of facts[kind]) {
      if (judges.some((judge) => judge[kind](text))) kept[kind].set(text, { ...fact, carried: true });
    }
  }
  return kept;
}
