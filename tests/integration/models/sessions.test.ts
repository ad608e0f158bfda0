import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { keepEmbeddings } from "@/lib/embeddings/upkeep";
import { addMemory } from "@/lib/memory/add";
import { fetchAhead } from "@/lib/recovery/fetch-ahead";
import { prepareInjection } from "@/lib/recovery/inject";
import { recoverContext } from "@/lib/recovery/recover-context";
import { OFFLINE_AFTER_MS } from "@/lib/seats/presence";
import { assessmentOf } from "@/lib/seats/seat-health";
import { writeSetting } from "@/lib/settings/store";
import { summariseFinished } from "@/lib/summaries/finished";
import { rewriteSummaries } from "@/lib/summaries/forget";
import { querySummaries } from "@/lib/summaries/query";
import { MAX_A_DAY, rewriteByModel } from "@/lib/summaries/rewrite";
import { MAX_INPUT } from "@/lib/summaries/wording";
import { SECRET } from "../../support/mcp-team";
import { startModelEndpoint } from "../../support/model-endpoint";
import { openWatchedTeam } from "../../support/watched-team";

async function withEndpoint(kind: string) {
  const endpoint = await startModelEndpoint();
  onTestFinished(endpoint.close);
  const team = await openWatchedTeam();
  await team.admin("PUT", `/models/${kind}`, { url: endpoint.url, model: "mini" });
  const found = async (query: string) => (await querySummaries(team.asRole("reader"), { query })).results;
  return { ...team, endpoint, found };
}

test("a finished session is summed up from the record, and again when it has gone on", async () => {
  const { clock, found, runtime, session } = await withEndpoint("chat");
  const ada = session("ada", { branch: "feat/row-heights" });
  await ada.write(
    ada.prompt("Cache the row heights"),
    ada.edit(join(ada.cwd, "src/Row.ts")),
    ada.reply("Cached by id.", 30_000),
  );
  expect(await summariseFinished(runtime)).toBe(0);
  expect(await found("cache")).toMatchObject([{ open: true, source: "record" }]);

  clock.advance(OFFLINE_AFTER_MS);
  expect([await summariseFinished(runtime), await summariseFinished(runtime)]).toEqual([1, 0]);
  // Only the summary holds the branch's name.
  expect(await found("feat")).toMatchObject([
    {
      id: `summary_${ada.sessionId}`,
      title: "Cache the row heights",
      lane: "feat/row-heights",
      files: [expect.stringMatching(/src\/Row\.ts$/)],
      outcome: "Cached by id.",
      source: "record",
      memoryCount: 1,
      totalToolCalls: 1,
    },
  ]);

  await ada.turn("Now evict them", "Evicted on resize.", 31_000);
  expect((await found("feat"))[0]?.outcome).toContain("Evicted");
  clock.advance(OFFLINE_AFTER_MS);
  expect(await summariseFinished(runtime)).toBe(1);
  expect(await found("feat")).toMatchObject([{ memoryCount: 2 }]);
});

test("a chat endpoint words recent summaries from bounded, redacted input, and the record's stand when it fails", async () => {
  const { clock, endpoint, found, runtime, seat, session, store, admin } = await withEndpoint("chat");
  await session("old").turn("Ancient history", "Done long ago.", 30_000);
  clock.advance(10 * OFFLINE_AFTER_MS);
  const ada = session("ada");
  const turns = Array.from(
    { length: 12 },
    (_, at) => ada.prompt(`Step ${at} ${SECRET}`) + ada.reply("word ".repeat(900), 30_000),
  );
  await ada.write(...turns);
  await addMemory((await seat("ada")).ctx, {
    prompt: "Note",
    thought: "A private musing",
    response: "Noted.",
  });
  clock.advance(OFFLINE_AFTER_MS);
  await summariseFinished(runtime);

  endpoint.fault = 503;
  await rewriteByModel(runtime);
  await rewriteByModel(runtime);
  expect(endpoint.requests).toHaveLength(1);
  expect((await admin("GET", "/models")).body.chat).toMatchObject({
    waiting: 1,
    fault: { message: expect.stringContaining("503") },
  });
  expect(await found("step")).toMatchObject([{ source: "record" }]);

  endpoint.fault = null;
  endpoint.reply = `<think>Hm.</think>\`\`\`json\n{"title": "Walrus work", "outcome": "Tamed 海象 with ${SECRET}"}\n\`\`\``;
  clock.advance(2000);
  await rewriteByModel(runtime);
  const input = endpoint.requests.at(-1)?.messages?.at(-1)?.content ?? "";
  expect(endpoint.requests).toHaveLength(2);
  expect(input.length).toBeLessThanOrEqual(MAX_INPUT);
  expect(["Step 0", "Step 11", "Step 2 ", SECRET, "musing"].map((text) => input.includes(text))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(await found("海象")).toMatchObject([
    { title: "Walrus work", outcome: "Tamed 海象 with [REDACTED]", source: "model", model: "mini" },
  ]);
  expect(await found("ancient")).toMatchObject([{ source: "record" }]);

  expect(await store.write((tx) => rewriteSummaries(tx, (text) => text.replace("Walrus", "…")))).toBe(1);
  expect(await found("walrus")).toEqual([]);

  await ada.turn("More", "More done.", 30_000);
  clock.advance(OFFLINE_AFTER_MS);
  await summariseFinished(runtime);
  const day = runtime.now().toISOString().slice(0, 10);
  await store.write((tx) => writeSetting(tx, "models.chat.spent", { day, requests: MAX_A_DAY }));
  await rewriteByModel(runtime);
  expect(endpoint.requests).toHaveLength(2);
});

test("drift is measured by cosine while the endpoint answers, and by words when it does not", async () => {
  const { clock, endpoint, runtime, session, store } = await withEndpoint("embeddings");
  const ada = session("ada");
  const steps = (command: string) => Array.from({ length: 12 }, () => ada.command(command)).join("");
  const drift = async () => assessmentOf(await store.read.session.findFirstOrThrow())?.indicators.drift;
  await ada.write(ada.prompt("automobile purchase sluggish today wheels"), steps("car buy slow wheels"));
  expect((await drift())?.summary).toMatch(/by words$/);
  await keepEmbeddings(runtime);
  await ada.write(ada.command("car buy slow wheels"));
  expect(await drift()).toMatchObject({
    state: "ok",
    threshold: 0.6,
    summary: expect.stringMatching(/0\.89 .* by embeddings$/),
  });
  expect(await store.read.memoryVector.count()).toBe(0);

  clock.advance(30_000);
  await ada.write(...[1, 2, 3].map(() => steps("bake sourdough bread")));
  await keepEmbeddings(runtime);
  expect(await drift()).toMatchObject({ state: "triggered", threshold: 0.6 });

  endpoint.fault = 503;
  clock.advance(30_000);
  await ada.write(ada.command("ls"));
  await keepEmbeddings(runtime);
  expect(await drift()).toMatchObject({ threshold: 0.08, summary: expect.stringMatching(/by words$/) });
});

test("the ledger says which mode ran, and a hook never calls the endpoint", async () => {
  const { endpoint, runtime, seat, session, store, system } = await withEndpoint("embeddings");
  const ada = session("ada");
  await ada.turn("Speed up parseLaneState", "Looking at parseLaneState.", 30_000);
  const { ctx } = await seat("ada");
  const target = { seatId: (await store.read.seat.findFirstOrThrow()).id, sessionId: ada.sessionId };
  const line = (ledger: string) => ledger.split("\n").find((text) => text.includes("semantic"));
  async function injected() {
    const before = endpoint.requests.length;
    const { id } = await prepareInjection(system, target, {
      occasion: "compaction",
      snapshot: null,
      budget: 10_000,
    });
    expect(endpoint.requests).toHaveLength(before);
    return line((await store.read.recovery.findUniqueOrThrow({ where: { id } })).ledger);
  }
  await keepEmbeddings(runtime);
  expect(await injected()).toMatch(/lexical, as a hook does not wait/);
  await fetchAhead(system, target);
  expect(await injected()).toMatch(/hybrid\)$/);

  endpoint.fault = 503;
  expect(line((await recoverContext(ctx, {})).ledger)).toMatch(
    /lexical, as the embeddings endpoint answered 503\)$/,
  );
});
