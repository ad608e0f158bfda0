import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_POSTINGS } from "@/lib/db/search/postings";
import { termsOf } from "@/lib/memory/query";
import { searchMemories } from "@/lib/memory/search";
import { insertSeat } from "../../support/rows";
import { openTestStore } from "../../support/store";

/** Each text becomes a turn as the collector writes one: a plain insert, under its key as id. */
async function withTurns(texts: Record<string, string>) {
  const test = await openTestStore();
  const seat = await insertSeat(test.runtime, "ada");
  const blank = {
    kind: "turn",
    seatId: seat.id,
    projectId: seat.projectId,
    at: test.runtime.now(),
    prompt: "",
    thought: "",
    tools: [],
    files: [],
    refs: [],
  };
  await test.store.write((tx) =>
    tx.memory.createMany({
      data: Object.entries(texts).map(([id, response]) => ({ ...blank, id, response })),
    }),
  );
  const find = async (query: string, limit = 10) =>
    (
      await searchMemories(test.asSeat(seat), { terms: termsOf(query), projectId: seat.projectId, limit })
    ).map(({ id }) => id);
  return { ...test, find };
}

test("both databases give the same answers", async () => {
  const { find } = await withTurns({
    ref: "Merged acme/grid#20514 at last.",
    path: "Edited src/grid/Row.ts twice.",
    symbol: "Renamed parseLaneState and MAX_ROW_COUNT.",
    phrase: "The lane state is kept.",
    reversed: "State of the lane: don't know.",
    accent: "Le café de Zoë.",
    chinese: "我们决定修复网格的行高问题。",
    japanese: "認証トークンを更新しました",
    korean: "로그인오류를 fixedBug수정했다",
    glued: "调用renderRow函数 shipped🚀🥳",
    arabic: "تم إصلاح الخطأ",
    russian: "Исправлена ОШИБКА сборки.",
    stem: "Retrying the generated migrations.",
    hash: "Reverted 3e4f12a9 in v1.2.3 with --force-with-lease.",
    url: "See https://example.com/docs/setup?x=1.",
  });
  const answers: Record<string, string[]> = {
    "#20514": ["ref"],
    "other/repo#20514": ["ref"],
    "#2051": [],
    "src/grid/Row.ts": ["path"],
    "src\\grid\\Row.ts": ["path"],
    "Row.ts": ["path"],
    ts: ["path"],
    parselanestate: ["symbol"],
    MAX_ROW_COUNT: ["symbol"],
    '"lane state"': ["phrase"],
    "what is the lane state?": ["phrase", "reversed"],
    "CAFE zoe": ["accent"],
    "cafe\u0301": ["accent"],
    行高: ["chinese"],
    网格的问题: ["chinese"],
    トークン: ["japanese"],
    问答: [],
    오류: ["korean"],
    renderRow: ["glued"],
    函数: ["glued"],
    shipped: ["glued"],
    fixedBug: ["korean"],
    الخطأ: ["arabic"],
    ошибка: ["russian"],
    migration: ["stem"],
    general: ["stem"],
    "3e4f12a9": ["hash"],
    "v1.2.3": ["hash"],
    "--force-with-lease": ["hash"],
    "example.com/docs": ["url"],
    'thought: NEAR(twice* ^"': ["path"],
    '\'; DROP TABLE "Memory"; --': [],
    "!twice & | <-> :* % _ \\": ["path"],
    "🙂 ???": [],
  };
  const found: Record<string, string[]> = {};
  for (const query of Object.keys(answers)) found[query] = await find(query);
  expect(found).toEqual(answers);
});

test("no text is a syntax error, or hides a word beside it", async () => {
  const { find } = await withTurns({ only: "walrus" });
  const syntax = fc.constantFrom(..."'*^:()-+&|!\\%_{}\0", "AND", "NOT", "NEAR/2", "<->", "\ud800");
  const noise = fc.string({
    unit: fc.oneof(syntax, fc.string({ unit: "binary", maxLength: 1 })),
    maxLength: 20,
  });
  await fc.assert(
    fc.asyncProperty(noise, async (text) => {
      expect(await find(`walrus ${text}`)).toEqual(["only"]);
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(await find(`walrus ${"x".repeat(3900)}`)).toEqual(["only"]);
});

test("the index follows a turn as it is rewritten and removed", async () => {
  const { find, store } = await withTurns({ turn: "walrus 海象" });
  await store.write((tx) =>
    tx.memory.updateMany({ data: { response: "otter", files: ["lib/seal.ts"], refs: ["acme/grid#9"] } }),
  );
  expect([await find("walrus 海象"), await find("otter"), await find("seal.ts"), await find("#9")]).toEqual([
    [],
    ["turn"],
    ["turn"],
    ["turn"],
  ]);
  await store.write((tx) => tx.memory.deleteMany());
  expect(await find("otter")).toEqual([]);
});

test("a phrase is found anywhere in a very long turn", async () => {
  const words = Array.from({ length: 120_000 }, (_, index) => `w${index}`);
  const { find } = await withTurns({ long: `${words.join(" ")} ${"z".repeat(5000)} the end` });
  for (const query of ['"w238 w239 w240 w241"', '"w119998 w119999"', '"the end"'])
    expect(await find(query)).toEqual(["long"]);
});

test("an old memory with the rare word beats thousands with the common one", async () => {
  const noise = Array.from({ length: MAX_POSTINGS + 50 }, (_, index) => [`n${index}`, "shard ran"]);
  const { find } = await withTurns({
    both: "shard walrus",
    rare: "otter walrus",
    ...Object.fromEntries(noise),
  });
  expect(await find("shard walrus", 2)).toEqual(["both", "rare"]);
});
