import { saveCheckpoint } from "@/lib/checkpoints/save";
import { BATCH_VERSION } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import { listPosts } from "@/lib/posts/list";
import { approvePost } from "@/lib/posts/review";
import { sendNextPost } from "@/lib/posts/send";
import type { PostView } from "@/lib/posts/views";
import { setWriting } from "@/lib/posts/writing";
import type { WorldIssue, WorldProject, WorldRepo } from "@/tests/support/github";
import { claudeSession } from "@/tests/support/transcripts";
import { REPO, withGithub } from "../github/setup";

export const CHECKOUT = "/home/ada/src/shop";
export const SECRET_WORK = "Rewrote the xyzzy parser";

export const board = (title: string, rest: Partial<WorldProject> = {}): WorldProject => ({
  title,
  options: ["Backlog", "Ready for review", "🔖 Ready", "In progress"],
  status: "In progress",
  ...rest,
});

/** One seat whose session is on issue 12, with writing turned on. */
export async function onIssue(
  given: Partial<WorldIssue> = {},
  repo: WorldRepo = {},
  branch = "12-fix-totals",
) {
  const issue: WorldIssue = { number: 12, ...given };
  const test = await withGithub({ issues: [issue], ...repo });
  const { runtime, store, clock, github, asRole, asSeat } = test;
  const agent = claudeSession({ now: runtime.now, cwd: CHECKOUT, branch });
  let follows: { offset: number; fingerprint: string } | null = null;

  async function record(...lines: string[]) {
    const cursor = { offset: (follows?.offset ?? 0) + 1, fingerprint: "" };
    await ingestBatch(test.as({ kind: "machine", name: "laptop", host: "laptop" }), {
      version: BATCH_VERSION,
      path: "/transcript.jsonl",
      follows,
      cursor,
      opening: {
        harness: "claude-code",
        sessionId: agent.sessionId,
        role: "main",
        parentSessionId: null,
        cwd: CHECKOUT,
        remoteUrl: `https://github.com/${REPO}.git`,
        checkout: null,
      },
      stamp: null,
      modifiedAt: runtime.now().getTime(),
      records: lines.join("").trim().split("\n"),
      lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
    });
    follows = cursor;
  }
  await record(
    agent.prompt("Fix the totals"),
    agent.edit(`${CHECKOUT}/src/totals.ts`),
    agent.reply("Begun.", 20_000),
  );
  const seat = await store.read.seat.findFirstOrThrow();
  const operator = asRole("operator");
  const setEnabled = (enabled: boolean) => setWriting(asRole("admin"), { enabled });
  await setEnabled(true);

  const posts = async () => (await listPosts(operator, { name: seat.name })).posts;
  const latest = async () => (await posts())[0]!;
  const approve = (post: PostView) => approvePost(operator, { id: post.id, digest: post.content!.digest });

  async function checkpoint(completedWork = SECRET_WORK) {
    const files = [`${CHECKOUT}/src/totals.ts`];
    await saveCheckpoint(asSeat(seat), {
      completedWork,
      remainingTasks: "Test it",
      keyContext: "Cents",
      files,
    });
    return latest();
  }

  async function turnRed() {
    const failures = [1, 2, 3].map(() =>
      agent.command("make", { output: "no", failed: true, tokens: 160_000 }),
    );
    await record(agent.prompt("Go on"), ...failures);
    return latest();
  }

  /** Runs the sender each second, for longer than a post takes and shorter than any back-off. */
  async function send(afterMs = 0) {
    clock.advance(afterMs);
    for (let round = 0; round < 8; round++) {
      await sendNextPost(runtime);
      clock.advance(1000);
    }
    return latest();
  }

  const writes = () => github.requests.filter((request) => request.writes);
  const bodies = () => (issue.comments ?? []).map(({ body }) => body);
  return {
    ...test,
    issue,
    agent,
    seat,
    operator,
    record,
    setEnabled,
    posts,
    latest,
    approve,
    checkpoint,
    turnRed,
    send,
    writes,
    bodies,
  };
}

export const progressOf = ({ steps }: PostView) => steps.map(({ kind, state }) => `${kind} ${state}`);
