import { peekLive } from "@/lib/github/live";
import { HANDOVER_TAG } from "@/lib/mail/handover";
import { sendMessage } from "@/lib/mail/send";
import { fetchAhead } from "@/lib/recovery/fetch-ahead";
import { followUp } from "@/lib/recovery/follow-up";
import { prepareInjection } from "@/lib/recovery/inject";
import type { Github } from "@/tests/support/github";
import { times } from "../recovery/dice";
import { BUDGET, withTeam } from "../recovery/team";
import type { Result } from "../result";

const REPOS = ["acme/grid", "acme/docs"] as const;
const PER_REPO = 25;

/** A recovery from a cold cache. The read that a hook makes ahead of a compaction is counted beside it. */
export function benchRequests(github: Github): Promise<Result> {
  const items = times(PER_REPO, (index) => ({ number: 101 + index }));
  const refs = REPOS.flatMap((repo) => items.map(({ number }) => ({ repo, number })));
  const content = { issues: items.slice(0, 10), pulls: items.slice(10) };
  github.world = { repos: Object.fromEntries(REPOS.map((repo) => [repo, content])) };

  return withTeam(github, async (team) => {
    const seat = await team.addMember("ada", { repo: REPOS[0] });
    const body = refs.map(({ repo, number }) => `- ${repo}#${number} is open.`).join("\n");
    await sendMessage(seat.ctx, { to: "@me", subject: "Handover", body, taggedConcepts: [HANDOVER_TAG] });
    const before = github.requests.length;
    const target = { seatId: seat.id, sessionId: "new-session" };
    // The brief does not wait long for GitHub, so the count is taken once its read has ended.
    await followUp(
      team.system,
      (await prepareInjection(team.system, target, { occasion: "resume", snapshot: null, budget: BUDGET }))
        .id,
    );
    const requests = github.requests.length - before;
    const cached = await peekLive(team.system, { refs, branches: [], repos: [] });
    await fetchAhead(team.system, target);
    const ahead = github.requests.length - before - requests;
    const read = [...cached.refs.values()].filter(({ value }) => value).length;
    return {
      name: `GitHub requests for a handover that names ${refs.length} refs in two repositories`,
      measured: `${requests}, which read ${read} of them; reading ahead of a compaction adds ${ahead}`,
      target: "one, reading all",
      met: requests === 1 && read === refs.length,
    };
  });
}
