import { requestAction } from "@/lib/actions/request";
import type { Caller } from "@/lib/auth/caller";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { asSystem, type Runtime } from "@/lib/core/context";
import type { Seat } from "@/lib/db/types";
import { BATCH_VERSION } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import { REAL_DISK } from "@/lib/loadmap/real-disk";
import { saveReport } from "@/lib/loadmap/reports";
import { siteOf } from "@/lib/loadmap/site";
import { takeReport } from "@/lib/loadmap/take-report";
import { takeHeartbeat } from "@/lib/machines/heartbeat";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import { surveyNeeds } from "@/lib/needs/survey";
import { ackRecovery } from "@/lib/recovery/acknowledge";
import { recoverContext } from "@/lib/recovery/recover-context";
import { indexBacklog } from "@/lib/search/index/backlog";
import { summariseFinished } from "@/lib/summaries/finished";
import { loadSite, numbered } from "../../support/load-site";
import { insertSeat } from "../../support/rows";
import { claudeSession, PIXEL } from "../../support/transcripts";

/** Every kind of text that an agent writes or is told. */
export const KINDS =
  `prompt reply input output error path title compaction summary subject letter promise memory thought
  checkpoint note result quote need post fault`.split(/\s+/);

export const MARKER = "xyzzy";
const mark = (kind: string) => MARKER + kind;
export const kindsIn = (text: string) => KINDS.filter((kind) => text.toLowerCase().includes(mark(kind)));

export const SESSION = { harness: "claude-code", sessionId: "a-session" };
const LAPTOP: Caller = { kind: "machine", name: "laptop", host: "laptop" };
const CHECKPOINT = {
  ...{
    completedWork: mark("checkpoint"),
    remainingTasks: mark("checkpoint"),
    keyContext: mark("checkpoint"),
  },
  files: [`${mark("checkpoint")}.ts`],
};

type Agent = ReturnType<typeof claudeSession>;

async function record(
  runtime: Runtime,
  sessionId: string,
  cwd: string,
  minutesAgo: number,
  write: (agent: Agent) => string[],
) {
  const then = new Date(runtime.now().getTime() - minutesAgo * 60_000);
  const lines = write(claudeSession({ now: () => then, sessionId, cwd }));
  await ingestBatch(
    { ...runtime, caller: LAPTOP },
    {
      ...{ version: BATCH_VERSION, path: `/${sessionId}.jsonl`, follows: null, stamp: null },
      cursor: { offset: 1, fingerprint: "" },
      opening: {
        ...SESSION,
        sessionId,
        cwd,
        role: "main",
        parentSessionId: null,
        remoteUrl: null,
        checkout: null,
      },
      modifiedAt: then.getTime(),
      records: lines.join("").trim().split("\n"),
      lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
    },
  );
  return runtime.store.read.session.findFirstOrThrow({
    where: { externalId: sessionId },
    include: { seat: true },
  });
}

/** One that is over and so has a summary, and one that is stuck on a command. */
async function recordSessions(runtime: Runtime, cwd: string) {
  const over = await record(runtime, "earlier", cwd, 600, (agent) => [
    agent.prompt(`Write the ${mark("summary")} parser`),
    agent.reply(`The ${mark("summary")} parser works.`, 9000),
  ]);
  const stuck = await record(runtime, SESSION.sessionId, cwd, 20, (agent) => [
    agent.showPictures(`Repair the ${mark("prompt")} parser`, PIXEL),
    agent.edit(`${cwd}/${mark("path")}.ts`),
    agent.compaction(160_000, "auto", mark("compaction")),
    `${JSON.stringify({ type: "ai-title", aiTitle: mark("title"), sessionId: SESSION.sessionId })}\n`,
    agent.command("make", { output: mark("output") }),
    agent.reply(mark("reply"), 150_000),
    agent.prompt(`Go on with ${mark("prompt")}`),
    ...[1, 2, 3].map(() =>
      agent.command(`make ${mark("input")}`, { output: mark("error"), failed: true, tokens: 150_000 }),
    ),
    agent.pending!(`sleep ${mark("need")}`).call,
  ]);
  return { over, stuck };
}

/** What takes a GitHub or a harness to come about is written as they would leave it. */
function addOutcomes(runtime: Runtime, seat: Seat, target: Seat) {
  const createdAt = runtime.now();
  return runtime.store.write(async (tx) => {
    const { id: checkpointId } = await tx.checkpoint.findFirstOrThrow();
    const text = mark("post");
    await tx.githubPost.create({
      data: {
        checkpointId,
        repo: "acme/app",
        number: 1,
        state: "draft",
        text,
        body: text,
        steps: [],
        failures: 0,
        createdAt,
      },
    });
    const detail = `${target.name} ended without accepting the work (exit code 1, ${mark("result")}).`;
    const who = { seatId: seat.id, targetSeatId: target.id, requestedBy: "ada" };
    await tx.action.create({
      data: { ...who, kind: "delegate", mode: "fresh", state: "failed", detail, createdAt },
    });
  });
}

/** A seat, all of whose text is marked with its kind, and one on another machine and project that may see none of it. */
export async function markTeam(runtime: Runtime) {
  const { dir, env } = loadSite("claude-code", {
    "memory:MEMORY.md": `${numbered(200)}\n- ${mark("quote")}`,
  });
  const { over, stuck } = await recordSessions(runtime, dir);
  const { seat } = stuck;
  const other = await insertSeat(runtime, "other", { host: "desktop", repo: "acme/other" });
  const third = await insertSeat(runtime, "third", { host: "laptop" });
  const own = {
    ...runtime,
    caller: { kind: "seat", id: seat.id, name: seat.name, sessionId: null } as Caller,
  };
  const operator = {
    ...runtime,
    caller: { kind: "script", id: "ops", name: "ops", role: "operator" } as Caller,
  };

  const memory = await addMemory(own, {
    prompt: mark("memory"),
    thought: mark("thought"),
    response: mark("memory"),
  });
  await saveCheckpoint(own, CHECKPOINT);
  const letter = await sendMessage(operator, {
    to: `@${seat.name}`,
    subject: mark("subject"),
    body: `Stop work on ${mark("letter")}`,
  });
  await sendMessage(own, {
    to: "@third",
    subject: "Next",
    body: `I will review ${mark("promise")} tomorrow.`,
  });
  await sendMessage(operator, { to: "AGENT:*", subject: "All", body: "Hello", partOfThread: "news" });
  const action = await requestAction(operator, {
    name: seat.id,
    kind: "delegate",
    to: "third",
    checkpoint: CHECKPOINT,
  });
  const recovery = await recoverContext(own, {});
  await ackRecovery(own, { note: mark("note") });
  await addOutcomes(runtime, seat, third);
  const map = takeReport(REAL_DISK, siteOf(REAL_DISK, dir, env), seat.harness, [])!;
  await runtime.store.write((tx) =>
    saveReport(tx, runtime, { host: seat.host, harness: seat.harness, dir }, map),
  );
  const standing = {
    version: "1",
    platform: "linux",
    backlog: 0,
    spooled: { batches: 0, bytes: 0 },
    lagMs: 0,
  };
  await takeHeartbeat(
    { ...runtime, caller: LAPTOP },
    { ...standing, errors: [`Cannot read ${mark("fault")}`] },
  );
  await summariseFinished(runtime);
  await indexBacklog(asSystem(runtime));
  const need = (await surveyNeeds(runtime)).find(({ kind }) => kind === "stuck");

  /** By the first part of a path. */
  const ids: Record<string, string | undefined> = {
    ...{ seats: seat.id, sessions: stuck.id, archive: stuck.id, threads: "news", actions: action.id },
    ...{ recoveries: recovery.id, memories: memory.id, search: memory.id, needs: need?.id },
  };
  /** A route's or a page's path, aimed at the marked seat's records. */
  const aim = (template: string) =>
    template
      .replace(/[{[]index[}\]]/, "3")
      .replace(/[{[]\w+[}\]]/, ids[template.split("/")[1]!] ?? "nothing");
  return { seat, other, aim, earlierSession: over.id, letterId: letter.messageId };
}
