import { type Github, startGithub } from "@/tests/support/github";
import { BUDGET } from "./recovery/team";
import { handoverAlone, lastMessages } from "./recovery-quality/baselines";
import { historiesOf, type SetName } from "./recovery-quality/generate";
import type { History } from "./recovery-quality/history";
import { benchRealCompactions } from "./recovery-quality/real";
import { briefOf } from "./recovery-quality/replay";
import { describeMisses, type Graded, tally } from "./recovery-quality/tally";
import type { Result } from "./result";

const TARGET_SHARE = 0.95;

async function recoverAll(github: Github, histories: readonly History[]): Promise<Graded[]> {
  const graded: Graded[] = [];
  for (const history of histories) {
    const text = await briefOf(github, history);
    if (Buffer.byteLength(text) > BUDGET) throw new Error(`The brief of ${history.seed} is over its budget.`);
    graded.push({ history, text });
  }
  return graded;
}

function resultsOf(set: SetName, graded: readonly Graded[]): Result[] {
  const baseline = (write: (history: History) => string) =>
    tally(graded.map(({ history }) => ({ history, text: write(history) })));
  const [brief, messages, handover] = [tally(graded), baseline(lastMessages), baseline(handoverAlone)];
  const beside = (figure: "heldText" | "staleText"): string =>
    `${brief[figure]}; the last 20 messages ${messages[figure]}; the handover alone ${handover[figure]}`;
  return [
    {
      name: `Needed facts in the brief, ${graded.length} ${set} histories`,
      measured: [beside("heldText"), ...brief.byPressure].join("\n          "),
      target: "95% of all",
      met: brief.heldShare >= TARGET_SHARE,
    },
    {
      name: `Stale claims left uncorrected, ${graded.length} ${set} histories`,
      measured: beside("staleText"),
      target: "none",
      met: brief.stale.length === 0,
    },
  ];
}

/** `--misses` and `--brief=N` look into the development set. The held-out set gives only its figures. */
export async function benchRecoveryQuality(): Promise<Result[]> {
  const shown = process.argv.find((flag) => flag.startsWith("--brief="))?.slice("--brief=".length);
  const github = await startGithub();
  try {
    if (shown === undefined && !process.argv.includes("--misses")) {
      const heldOut = resultsOf("held-out", await recoverAll(github, historiesOf("held-out")));
      const shared = process.env.WATCHBILL_TEST_SHARED;
      return shared ? [...heldOut, await benchRealCompactions(github, shared)] : heldOut;
    }
    const histories = historiesOf("development").filter(
      (_, index) => shown === undefined || index + 1 === Number(shown),
    );
    if (histories.length === 0)
      throw new Error(`There is no history "${shown}". Give a number that --misses prints.`);
    const graded = await recoverAll(github, histories);
    if (shown) console.log(`${graded[0]?.text}\n`);
    console.log(describeMisses(graded));
    return resultsOf("development", graded);
  } finally {
    await github.close();
  }
}
