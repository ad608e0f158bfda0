import { nextStepsIn } from "@/lib/checkpoints/next-steps";
import { planOfClaim } from "../claimed";
import type { Situation } from "../situation";
import { sourceName } from "../stale/change";
import { saying } from "../text/repeats";
import { sentencesOf } from "../text/wording";

/** Where the agent's newest words left off. */
export function ownPlan(situation: Situation): string {
  return planOfClaim(situation) ?? lastWords(situation);
}

function lastWords({ statements: [newest], turns: [turn] }: Situation): string {
  if (!newest) return "";
  const last = newest.source === "turn" ? turn : undefined;
  const text = last?.response ?? newest.text;
  const sentences = sentencesOf(text);
  const ending = sentences.at(-1);
  if (last && ending?.endsWith("?"))
    return `Your last reply ends with a question, and no answer is on record. ${saying(ending)}`;
  if (last?.open) return "Pick up your open turn where it stops.";
  if (last && !ending) return "Your last turn ended without a reply, so check that it is still wanted.";
  const planned = nextStepsIn(text)[0] ?? nextStepsIn(sentences.join("\n"))[0];
  const source = last ? "your last reply" : sourceName(newest);
  return planned ? `Take the next step that ${source} names. ${saying(planned)}` : `Go on from ${source}.`;
}
