import { expect, test } from "vitest";
import { ROLES } from "@/lib/auth/caller";
import { saveCheckpoint } from "@/lib/checkpoints/save";
import { BATCH_VERSION } from "@/lib/ingest/batch";
import { ingestBatch } from "@/lib/ingest/ingest";
import { addMemory } from "@/lib/memory/add";
import { ROUTES } from "@/lib/rest/routes";
import { restClient } from "../../support/rest";
import { insertSeat } from "../../support/rows";
import { openTestStore, type TestStore } from "../../support/store";
import { claudeSession, PIXEL } from "../../support/transcripts";
import { ADMITTED, ANYONE, READERS } from "./table";

/** Stands wherever the seat's own words do. The other seat is in another project, so may recall none. */
const WORDS = "xyzzy";
const CHECKPOINT = { completedWork: WORDS, remainingTasks: WORDS, keyContext: WORDS, files: [`${WORDS}.ts`] };

const SESSION = { harness: "claude-code", sessionId: "a-session" };

/** Writes without one get an empty body, which an admitted caller is told is invalid. */
const BODIES: Record<string, object> = {
  "PUT /me/password": { current: "a token has none", password: "nor can it get one" },
  "POST /messages": { to: "@other", subject: "Hello", body: "Hello" },
  "POST /seats/{name}/actions": { kind: "recover" },
  "POST /hooks": { ...SESSION, moment: "end" },
  "POST /hooks/wake": SESSION,
  "POST /hooks/receipts": { ...SESSION, receipt: "none" },
};

const QUERIES: Record<string, string> = {
  "GET /search": `?q=${WORDS}`,
  "GET /sessions/{id}/find": `?q=${WORDS}`,
  "GET /sessions/{id}/item": "?at=0",
  "GET /sessions/{id}/picture": "?at=0",
  "GET /verdict": "?seat=third",
  "GET /batches/progress": "?path=/transcript.jsonl",
};

async function recordOneSession({ runtime, store, as }: TestStore) {
  const agent = claudeSession({ now: runtime.now, sessionId: SESSION.sessionId });
  const failures = [1, 2, 3].map(() => agent.command(`make ${WORDS}`, { output: WORDS, failed: true }));
  const lines = [
    agent.showPictures(`Repair the ${WORDS} parser`, PIXEL),
    agent.edit(`/src/${WORDS}.ts`),
    agent.compaction(160_000),
    ...failures,
    agent.reply(WORDS, 150_000),
  ];
  await ingestBatch(as({ kind: "machine", name: "laptop", host: "laptop" }), {
    version: BATCH_VERSION,
    path: "/transcript.jsonl",
    follows: null,
    cursor: { offset: 1, fingerprint: "" },
    opening: {
      harness: "claude-code",
      sessionId: agent.sessionId,
      role: "main",
      parentSessionId: null,
      cwd: "/project",
      remoteUrl: null,
      checkout: null,
    },
    stamp: null,
    modifiedAt: runtime.now().getTime(),
    records: lines.join("").trim().split("\n"),
    lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
  });
  return store.read.session.findFirstOrThrow({ include: { seat: true } });
}

async function seatWithRecords() {
  const test = await openTestStore();
  const { runtime, store, tokenFor, asSeat } = test;
  const { id: sessionId, seat } = await recordOneSession(test);
  const other = await insertSeat(runtime, "other", { host: "desktop", repo: "acme/other" });
  await insertSeat(runtime, "third", { host: "laptop" });

  const tokens: Record<string, string | undefined> = {
    anonymous: undefined,
    "own seat": await tokenFor({ kind: "seat", seatId: seat.id }),
    "other seat": await tokenFor({ kind: "seat", seatId: other.id }),
    "own machine": await tokenFor({ kind: "machine", host: "laptop" }),
    "other machine": await tokenFor({ kind: "machine", host: "desktop" }),
  };
  for (const role of ROLES) tokens[role] = await tokenFor({ kind: "script", role });

  const operator = restClient(runtime, tokens.operator);
  await addMemory(asSeat(seat), { prompt: WORDS, thought: WORDS, response: WORDS });
  await saveCheckpoint(asSeat(seat), CHECKPOINT);
  await operator("POST", "/messages", { to: `@${seat.name}`, subject: WORDS, body: `Stop work on ${WORDS}` });
  await operator("POST", "/messages", { to: "AGENT:*", subject: "All", body: "Hello", partOfThread: "news" });
  const delegation = await operator("POST", `/seats/${seat.id}/actions`, {
    kind: "delegate",
    to: "third",
    checkpoint: CHECKPOINT,
  });
  await operator("POST", `/seats/${seat.id}/actions`, { kind: "recover" });
  const recovery = await store.read.recovery.findFirstOrThrow();

  const ids: Record<string, string> = {
    seats: seat.id,
    sessions: sessionId,
    threads: "news",
    actions: delegation.body.id,
    recoveries: recovery.id,
    memories: (await store.read.memory.findFirstOrThrow()).id,
  };
  const ask = (caller: string, route: string) => {
    const [method, template] = route.split(" ") as [string, string];
    const path = template
      .replace(/\{\w+\}/, ids[template.split("/")[1]!] ?? "nothing")
      .replace("{index}", "3");
    return restClient(runtime, tokens[caller])(
      method,
      path + (QUERIES[route] ?? ""),
      method === "GET" ? undefined : BODIES[route],
    );
  };
  return { store, ask };
}

test("the table has a row for every route, and no others", () => {
  expect(ROUTES.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(Object.keys(ADMITTED).sort());
});

test("each route admits exactly the callers in its row, and each denial is audited", async () => {
  const { store, ask } = await seatWithRecords();
  let denials = 0;
  for (const [route, admitted] of Object.entries(ADMITTED)) {
    for (const caller of ANYONE) {
      const { status } = await ask(caller, route);
      const works = route.startsWith("GET") || route in BODIES;
      const whenAdmitted = works ? [200, 201] : [200, 201, 400, 404];
      const whenRefused = [caller === "anonymous" ? 401 : 403];
      expect
        .soft(admitted.includes(caller) ? whenAdmitted : whenRefused, `${route} as ${caller}`)
        .toContain(status);
      if (status === 403) denials++;
    }
  }
  const entries = await store.read.auditEntry.findMany({ where: { outcome: "denied" } });
  expect(entries.reduce((sum, { times }) => sum + (times ?? 1), 0)).toBe(denials);
});

test("no route shows a seat's words to a caller who may not read them", async () => {
  const { ask } = await seatWithRecords();
  const reads = Object.keys(ADMITTED).filter((route) => route.startsWith("GET"));
  async function routesWithWords(caller: string) {
    const replies = await Promise.all(reads.map((route) => ask(caller, route)));
    return reads.filter((_, index) => JSON.stringify(replies[index]).includes(WORDS));
  }

  const forReaders = reads.filter(
    (route) => ADMITTED[route] === READERS && !/\/(outline|find|picture|compactions)$/.test(route),
  );
  expect(await routesWithWords("reader")).toEqual(
    expect.arrayContaining([...forReaders, "GET /seats/{name}/memories", "GET /recoveries/{id}"]),
  );
  for (const caller of ANYONE.filter((caller) => !READERS.includes(caller))) {
    expect.soft(await routesWithWords(caller), caller).toEqual([]);
  }
});
