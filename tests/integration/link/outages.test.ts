import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { type Destination, feedFile } from "@/lib/collector/feed";
import { ownStore } from "@/lib/collector/own-store";
import { Offline } from "@/lib/link/remote/faults";
import { rememberCursors } from "@/lib/link/spool/cursors";
import { createOutbox } from "@/lib/link/spool/outbox";
import { createReplayer } from "@/lib/link/spool/replay";
import { openSpool } from "@/lib/link/spool/spool";
import { archivedText } from "../../support/record";
import { openTestStore, scratchFolder, type TestStore } from "../../support/store";
import { appendTo, codexSession } from "../../support/transcripts";

const STEPS = [
  ...["write", "write", "write", "write much", "read", "read", "hook", "hook"],
  ...["outage", "outage", "lose a reply", "catch up", "save cursors", "crash", "replace"],
] as const;

async function read(to: Destination, path: string) {
  const feed = feedFile(to, path, { locate: async () => ({ checkout: null, remoteUrl: null }), live: true });
  for (let step = await feed.next(); ; step = await feed.next())
    if (step.done) return expect(step.value).toMatchObject({ state: "read" });
}

/** With `twins`, lines repeat byte for byte, so that only their place tells a copy from a new one. */
async function play({ as, system, runtime }: TestStore, steps: readonly string[], twins: boolean) {
  const home = scratchFolder();
  const path = join(home, "rollout.jsonl");
  const server = ownStore(as({ kind: "machine", name: "far", host: "far" }));
  let online = true;
  let losesReply = false;
  const isOnline = () => online;
  async function overNetwork<T>(call: () => Promise<T>, writes: boolean) {
    const answer = online ? await call() : null;
    if (writes && online && losesReply) online = losesReply = false;
    if (!online) throw new Offline("Away.");
    return answer as T;
  }
  function boot() {
    const spool = openSpool(join(home, "batches"));
    const archive = rememberCursors(
      {
        progress: (file) => overNetwork(() => server.progress(file), false),
        send: (batch) => overNetwork(() => server.send(batch), true),
      },
      join(home, "cursors.json"),
    );
    const { signal } = new AbortController();
    return {
      spool,
      archive,
      outbox: createOutbox({ home, spool, archive, isOnline, onSpooled() {}, signal }),
    };
  }
  let collector = boot();
  async function catchUp() {
    online = true;
    const replayer = createReplayer({
      ...collector,
      isOnline,
      excludes: () => false,
      onSent() {},
      onDropped() {},
    });
    replayer.pump();
    await vi.waitUntil(() => !online || collector.spool.queues.size === 0, { timeout: 20_000, interval: 2 });
    await replayer.stop();
  }

  const written = new Map<string, string>();
  function begin() {
    const session = codexSession({ now: runtime.now });
    written.set(session.sessionId, session.start() + session.prompt("First"));
    writeFileSync(path, written.get(session.sessionId)!);
    return session;
  }
  let agent = begin();
  const twin = agent.prompt("Again");
  let count = 0;
  function write(padding: string) {
    const line = (text: string) =>
      `${JSON.stringify({ timestamp: runtime.now(), type: "event_msg", payload: { type: "agent_message", message: text } })}\n`;
    const lines = line(`Line ${count++} ${padding}`) + (twins ? twin : "");
    written.set(agent.sessionId, written.get(agent.sessionId) + lines);
    appendTo(path, lines);
  }

  for (const step of steps) {
    if (step.startsWith("write")) write(step === "write" ? "" : "word ".repeat(7000));
    if (step === "read" || step === "replace") await read(collector.outbox, path);
    // A hook has a connection of its own, and can get through while the collector still waits.
    if (step === "hook") await read(server, path);
    if (step === "outage") online = false;
    if (step === "lose a reply") losesReply = true;
    if (step === "catch up") await catchUp();
    if (step === "save cursors") collector.archive.save();
    if (step === "crash") collector = boot();
    if (step === "replace" && !twins) {
      rmSync(path);
      agent = begin();
    }
  }
  await read(collector.outbox, path);
  rmSync(path);
  losesReply = false;
  await catchUp();
  for (const [sessionId, text] of written) expect(await archivedText(system, sessionId)).toBe(text);
}

test("whatever befalls the line, the file and the collector, the archive ends up with each line once and in order", async () => {
  const opened = await openTestStore();
  const midFile = ["read", "save cursors", "write", "hook", "outage", "write", "write"];
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...STEPS), { minLength: 8, maxLength: 24 }),
      fc.boolean(),
      (steps, twins) => play(opened, steps, twins),
    ),
    {
      seed: 8,
      numRuns: process.env.WATCHBILL_TEST_QUICK ? 12 : 100,
      endOnFailure: true,
      examples: [
        [midFile, true],
        [[...midFile, "read", "write", "hook", "catch up", "write"], true],
        [["read", "write", "lose a reply", "read", "write", "read", "crash"], true],
      ] as never,
    },
  );
}, 240_000);
