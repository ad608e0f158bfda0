import type { Entry } from "../brief/entry";
import type { Situation } from "../situation";
import { inline, list, word } from "../text/quote";
import { ago } from "../text/time";

/** Null when there is nothing to tell. `full` names more of the files and commits. */
export function describeCheckout({ checkout, now }: Situation, full: boolean = false): string | null {
  if (!checkout?.report || !checkout.at) return null;
  const { exists, git } = checkout.report;
  const place = `Checkout ${word(checkout.dir)}, as reported ${ago(checkout.at, now)}`;
  if (!exists) return `${place}: the folder is gone`;
  if (!git) return null;
  const files = list(git.uncommitted.map(word), full ? 20 : 6);
  const commits = git.recentCommits
    .slice(0, full ? 5 : 1)
    .map(({ sha, subject }) => `${word(sha.slice(0, 7))} ${inline(subject, 80)}`);
  return [
    `${place}: on ${git.branch ? word(git.branch) : "a detached head"}`,
    files ? `uncommitted: ${files}` : "nothing uncommitted",
    ...(commits.length > 0 ? [`last commit${commits.length > 1 ? "s" : ""} ${commits.join(", ")}`] : []),
  ].join("; ");
}

export function checkoutEntries(situation: Situation): Entry[] {
  const short = describeCheckout(situation);
  if (!short) return [];
  const full = `- ${describeCheckout(situation, true)}`;
  return [
    {
      section: "live",
      forms: [
        { rank: "essential", text: `- ${short}` },
        { rank: "useful", text: full, place: 1 },
      ],
    },
  ];
}
