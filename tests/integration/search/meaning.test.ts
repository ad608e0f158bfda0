import { expect, onTestFinished, test } from "vitest";
import { keepEmbeddings } from "@/lib/embeddings/upkeep";
import { searchRecord } from "@/lib/search/search";
import { startModelEndpoint } from "../../support/model-endpoint";
import { insertSeat } from "../../support/rows";
import { searchableTeam } from "./team";

test("embeddings add turns that share no word, each once and at its place, and a dead endpoint is named", async () => {
  const endpoint = await startModelEndpoint();
  onTestFinished(endpoint.close);
  const team = await searchableTeam({
    WATCHBILL_EMBEDDINGS_URL: endpoint.url,
    WATCHBILL_EMBEDDINGS_MODEL: "mini",
  });
  const agent = team.claude();
  const turn = (prompt: string, reply: string) => agent.prompt(prompt) + agent.reply(reply, 9);
  const session = await team.archive(
    agent,
    turn("Hello", "Good day"),
    turn("Wash the car", "Washed"),
    turn("Which one?", "The automobile"),
  );
  await keepEmbeddings(team.runtime);

  expect(await searchRecord(team.reader, { q: "automobile" })).toMatchObject({
    retrievalMode: "hybrid",
    results: [
      { matched: "both", part: "reply", item: 5 },
      {
        matched: "meaning",
        kind: "transcript",
        snippet: "Wash the car · Washed",
        url: `/archive/${session.id}?at=2`,
      },
    ],
  });
  expect(await team.find('"automobile"')).toMatchObject([{ matched: "words" }]);
  const stranger = await insertSeat(team.runtime, "stranger", { repo: "acme/other" });
  expect(await team.find("automobile", {}, team.asSeat(stranger))).toEqual([]);
  expect(await team.find("automobile", {}, team.as({ kind: "machine", name: "far", host: "far" }))).toEqual(
    [],
  );

  endpoint.fault = 500;
  expect(await searchRecord(team.reader, { q: "wash" })).toMatchObject({
    retrievalMode: "lexical",
    fallbackReason: expect.stringContaining("500"),
    results: [{ matched: "words" }, { matched: "words" }],
  });
});
