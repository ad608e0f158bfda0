import { peekLive } from "@/lib/github/live";
import { HANDOVER_TAG } from "@/lib/mail/handover";
import { sendMessage } from "@/lib/mail/send";
import { recoverContext } from "@/lib/recovery/recover-context";
import type { Github } from "@/tests/support/github";
import { times } from "../recovery/dice";
import { briefAfter, type Member, type Team, withTeam } from "../recovery/team";
import type { Result } from "../result";

const REPOS = ["acme/grid", "acme/docs"] as const;
const ITEMS = times(25, (index) => ({ number: 101 + index }));
const REFS = REPOS.flatMap((repo) => ITEMS.map(({ number }) => ({ repo, number })));

/** From a cold cache: the requests that `recover` makes, and how many of the refs they read. */
function count(
  github: Github,
  recover: (team: Team, seat: Member) => Promise<unknown>,
): Promise<{ requests: number; read: number }> {
  return withTeam(github, async (team) => {
    const seat = await team.addMember("ada", { repo: REPOS[0] });
    const body = REFS.map(({ repo, number }) => `- ${repo}#${number} is open.`).join("\n");
    await sendMessage(seat.ctx, { to: "@me", subject: "Handover", body, taggedConcepts: [HANDOVER_TAG] });
    const before = github.requests.length;
    await recover(team, seat);
    const cached = await peekLive(team.system, { refs: REFS, branches: [], repos: [] });
    return {
      requests: github.requests.length - before,
      read: [...cached.refs.values()].filter(({ value }) => value).length,
    };
  });
}

export async function benchRequests(github: Github): Promise<Result> {
  const content = { issues: ITEMS.slice(0, 10), pulls: ITEMS.slice(10) };
  github.world = { repos: Object.fromEntries(REPOS.map((repo) => [repo, content])) };
  const { requests, read } = await count(github, (_team, seat) => recoverContext(seat.ctx, {}));
  const hooked = await count(github, (team, seat) =>
    briefAfter(team, { seatId: seat.id, sessionId: "new-session", conversation: [] }),
  );
  return {
    name: `GitHub requests of a recovery whose handover names ${REFS.length} refs in two repositories`,
    measured: `${requests}, which read ${read} of them; ${hooked.requests} across a compaction, with the read ahead of it`,
    target: "one for the recovery, reading all",
    met: requests === 1 && read === REFS.length,
  };
}
