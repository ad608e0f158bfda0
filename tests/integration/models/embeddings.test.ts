import { expect, onTestFinished, test } from "vitest";
import { backgroundSettled } from "@/lib/core/background";
import { keepEmbeddings } from "@/lib/embeddings/upkeep";
import { openTeam, SECRET } from "../../support/mcp-team";
import { startModelEndpoint } from "../../support/model-endpoint";

async function withEndpoint() {
  const endpoint = await startModelEndpoint();
  onTestFinished(endpoint.close);
  const team = await openTeam({ WATCHBILL_EMBEDDINGS_URL: endpoint.url, WATCHBILL_EMBEDDINGS_MODEL: "mini" });
  const [ada, admin] = [await team.agent("ada"), await team.restAs("admin")];
  async function ask(query: string) {
    const { results, ...rest } = await ada.call("query_raw_memories", { query });
    await backgroundSettled();
    return { ...rest, ids: results.map(({ id }: { id: string }) => id) };
  }
  const status = async () => (await admin("GET", "/models")).body;
  const sent = () => endpoint.requests.flatMap(({ input = [] }) => input.slice(0, -1));
  return { ...team, endpoint, ada, admin, ask, status, sent, keep: () => keepEmbeddings(team.runtime) };
}

test("memories are embedded in the background, newest first, and found by meaning within the caller's rights", async () => {
  const { ada, agent, ask, clock, endpoint, keep, sent, store } = await withEndpoint();
  const [bo, outsider] = [await agent("bo"), await agent("cy", "acme/other")];
  const car = await ada.remember("The car is red.");
  clock.advance(1000);
  await bo.remember(`Nothing more ${SECRET}`, { thought: "an automobile" });
  clock.advance(1000);
  const foreign = await outsider.remember("Their car.");
  expect(endpoint.requests).toEqual([]);
  expect(await ask("automobile")).toMatchObject({
    retrievalMode: "lexical",
    fallbackReason: expect.stringMatching(/still/),
    ids: [],
  });

  await keep();
  expect(sent()).toEqual([
    "Asked.\nTheir car.",
    "Asked.\nNothing more [REDACTED]",
    "Asked.\nThe car is red.",
  ]);
  await keep();
  expect(sent()).toHaveLength(3);
  expect(await ask("automobile")).toMatchObject({
    query: "automobile",
    count: 1,
    retrievalMode: "hybrid",
    ids: [car],
  });
  expect(await ada.call("query_summaries", { query: "automobile" })).toMatchObject({
    retrievalMode: "hybrid",
    count: 1,
  });
  expect(await ada.call("healthcheck")).toMatchObject({
    features: { retrievalMode: "hybrid" },
    providers: { embedding: { model: "mini", fault: null }, summary: null },
  });
  const fresh = await ada.remember("An automobile, not embedded yet.");
  expect((await ask("automobile")).ids).toEqual([fresh, car]);

  await store.write(async (tx) => {
    await tx.memory.updateMany({ where: { id: foreign }, data: { projectId: ada.seat.projectId } });
    await tx.memory.updateMany({ where: { id: car }, data: { response: "Purged." } });
  });
  expect((await ask("automobile")).ids).toEqual([fresh, foreign]);
});

test("a dead or slow endpoint falls back to words, visibly, and is left alone until it is due", async () => {
  const { ada, ask, clock, endpoint, keep, status } = await withEndpoint();
  const car = await ada.remember("The car is red.");
  await keep();
  for (const [fault, reason] of [
    ["reset", /could not be reached/],
    [307, /not followed/],
    ["hang", /in 2 seconds/],
  ] as const) {
    endpoint.fault = fault;
    expect(await ask("car")).toMatchObject({
      retrievalMode: "lexical",
      fallbackReason: expect.stringMatching(reason),
      ids: [car],
    });
    expect((await status()).embeddings.fault.message).toMatch(reason);
    expect((await ada.call("healthcheck")).details.join()).toMatch(reason);
    const before = endpoint.requests.length;
    endpoint.fault = null;
    await ask("car");
    await keep();
    expect(endpoint.requests).toHaveLength(before);
    clock.advance(2000);
    await keep();
    expect(await ask("automobile")).toMatchObject({ retrievalMode: "hybrid", ids: [car] });
  }
});

test("another model, even behind the same name and size, is never compared with the old one's vectors", async () => {
  const { ada, admin, ask, endpoint, keep, status, store } = await withEndpoint();
  const car = await ada.remember("The car is red.");
  await keep();
  const changes = [
    () => Object.assign(endpoint, { weights: "other" }),
    () => Object.assign(endpoint, { dimensions: 300 }),
    () => admin("PUT", "/models/embeddings", { url: endpoint.url, model: "large" }),
  ];
  for (const change of changes) {
    const { space } = await store.read.memoryVector.findFirstOrThrow();
    await change();
    expect(await ask("automobile")).toMatchObject({ retrievalMode: "lexical", ids: [] });
    expect((await status()).embeddings).toMatchObject({ rebuilding: true, embedded: 0, memories: 1 });
    await keep();
    expect(await store.read.memoryVector.count({ where: { space } })).toBe(0);
    expect(await ask("automobile")).toMatchObject({ retrievalMode: "hybrid", ids: [car] });
  }
});

test("a refused text holds up no other, and one that changes under way is embedded again", async () => {
  const { ada, ask, endpoint, keep, status, store } = await withEndpoint();
  await ada.remember("poison");
  const long = await ada.remember(`car ${"and ".repeat(30)}${"- ".repeat(400)}`);
  endpoint.refuses = (text) => text.includes("poison") || text.length > 400;
  await keep();
  expect(await status()).toMatchObject({ retrievalMode: "hybrid", embeddings: { fault: null } });
  expect((await ask("automobile")).ids).toEqual([long]);

  const id = await ada.remember("buy");
  endpoint.meanwhile = () =>
    store.write((tx) => tx.memory.updateMany({ where: { id }, data: { response: "slow" } }));
  await keep();
  expect((await ask("purchase")).ids).toEqual([]);
  await keep();
  expect((await ask("sluggish")).ids).toEqual([id]);
});

test("an admin sets and tests an endpoint, whose key is sealed and goes to no other address", async () => {
  const { admin, endpoint, restAs, store } = await withEndpoint();
  const input = { url: new URL(endpoint.url).origin, model: "mini" };
  expect((await admin("DELETE", "/models/embeddings")).status).toBe(409);
  for (const url of ["file:///etc/hosts", "localhost:1", `${endpoint.url}?key=1`, "http://a:b@127.0.0.1/"])
    expect((await admin("PUT", "/models/embeddings", { ...input, url })).status).toBe(400);
  const saved = await admin("PUT", "/models/embeddings", { ...input, key: "open-sesame" });
  expect(saved.body.embeddings).toMatchObject({ source: "settings", url: endpoint.url, hasKey: true });
  expect(
    JSON.stringify([saved.body, await store.read.setting.findMany(), await store.read.auditEntry.findMany()]),
  ).not.toContain("sesame");
  expect((await (await restAs("operator"))("GET", "/models")).body.embeddings.url).toBeNull();

  expect((await admin("POST", "/models/embeddings/test", input)).body).toEqual({
    ok: true,
    message: expect.stringContaining("512 dimensions"),
  });
  endpoint.fault = 401;
  const elsewhere = { ...input, url: `${input.url}/other/embeddings/` };
  expect((await admin("POST", "/models/embeddings/test", elsewhere)).body).toEqual({
    ok: false,
    message: "The embeddings endpoint answered 401. Check its key. It said: It went wrong.",
  });
  expect(endpoint.requests.map(({ path, key }) => [path, key])).toEqual([
    ["/v1/embeddings", "Bearer open-sesame"],
    ["/other/embeddings", undefined],
  ]);
  expect((await admin("DELETE", "/models/embeddings")).body.embeddings.source).toBe("environment");
});
