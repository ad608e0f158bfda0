import fc from "fast-check";
import { expect, test } from "vitest";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import { searchRecord } from "@/lib/search/search";
import { getTranscript } from "@/lib/transcripts/page";
import { restClient } from "../../support/rest";
import { codexSession } from "../../support/transcripts";
import { marked, searchableTeam } from "./team";

const TEXTS = {
  ref: "Fixes #20514 for good",
  link: "See https://github.com/acme/grid/pull/20514/files",
  bare: "The port is 20514, not #205140",
  path: "Edited /home/dev/src/grid/Row.ts:12 today",
  scattered: "A row of the grid in src, ts only; the state of each lane",
  camel: "Calls parseLaneState() on GitHub",
  prose: "Keep the lane\nstate small",
  composed: "Un café très fort",
  decomposed: "Le CAFE\u0301 de la Straße".normalize("NFD"),
  chinese: "我们决定用数据库保存会话Redis状态",
  apart: "数学和证据",
  others: "Решение принято. 한국어를 지원 ภาษาไทยง่าย مَرحبا 🎉done",
  retried: "It retried twice with --force",
};

const FINDS: Record<string, (keyof typeof TEXTS)[]> = {
  "#20514": ["ref", "link"],
  "acme/grid#20514": ["link", "ref"],
  "20514": ["ref", "link", "bare"],
  "src/grid/Row.ts": ["path"],
  "src\\grid\\Row.ts": ["path"],
  "Row.ts": ["path"],
  parseLaneState: ["camel"],
  parselanestate: ["camel"],
  laneState: ["camel", "prose"],
  '"lane state"': ["camel", "prose"],
  "“lane state": ["camel", "prose"],
  "lane state": ["camel", "prose", "scattered"],
  '"state lane"': [],
  github: ["camel", "link"],
  cafe: ["composed", "decomposed"],
  "cafe\u0301": ["composed", "decomposed"],
  "CAFÉ tres": ["composed"],
  strasse: ["decomposed"],
  数据: ["chinese"],
  会话: ["chinese"],
  数据库保存状态: ["chinese"],
  redis: ["chinese"],
  "решение 한국어 ไทย مرحبا done": ["others"],
  ["한국어".normalize("NFD")]: ["others"],
  "when did we retry?": ["retried"],
  "--force": ["retried"],
  "twic*": ["retried"],
  twic: [],
  "twice AND NOT": [],
};

test("refs, paths, identifiers, phrases, accents and Chinese find what they should, in every kind of text", async () => {
  const team = await searchableTeam();
  const agent = team.claude();
  const texts = Object.values(TEXTS);
  const { seat } = await team.archive(
    agent,
    ...texts.flatMap((text) => [agent.prompt(text), agent.command("x", { output: text })]),
  );
  for (const text of texts) {
    await addMemory(team.asSeat(seat), { prompt: "-", response: text });
    await sendMessage(team.asSeat(seat), { to: "@me", subject: "-", body: text });
  }
  const nameOf = (snippet: string) =>
    Object.entries(TEXTS).find(([, text]) => snippet.endsWith(text.replace("\n", " ")))?.[0];

  for (const [q, expected] of Object.entries(FINDS)) {
    const results = await team.find(q, { limit: 100 });
    for (const part of ["prompt", "result", "note", "mail"]) {
      const names = results.filter((result) => result.part === part).map(({ snippet }) => nameOf(snippet));
      expect.soft(names.toSorted(), `${q} in ${part}`).toEqual(expected.toSorted());
    }
    expect.soft(results, q).toHaveLength(4 * expected.length);
  }

  const first = async (q: string) => (await team.find(q, { speaker: "user" })).map(marked);
  expect(await first("#20514")).toEqual([["#20514"], ["pull/20514"]]);
  expect(await first("grid/row.ts")).toEqual([["grid/Row.ts"]]);
  expect((await first("lane state")).at(-1)).toEqual(["state", "lane"]);
  expect((await first("cafe")).flat().sort()).toEqual(["CAFE\u0301", "café"]);
  expect(await first("数据 redis")).toEqual([["数据", "Redis"]]);
  expect(await team.snippets("twic", { partial: "true", speaker: "user" })).toEqual([TEXTS.retried]);
});

test("a result opens at its message, also deep in a long output and in a session that grew in steps", async () => {
  const team = await searchableTeam();
  const agent = team.claude();
  const filler = "lorem ipsum dolor ".repeat(5000);
  await team.archive(
    agent,
    agent.prompt("Begin"),
    ...[1, 2, 3, 4].map(() => agent.command("cat", { output: filler })),
  );
  await team.archive(agent, agent.toolCall("call-1", "Read", { file_path: "/notes/quokka.md" }));
  const session = await team.archive(
    agent,
    agent.toolResult("call-1", `     1→${filler}wombat\n     2→burrow ${filler}`),
  );

  const token = await team.tokenFor({ kind: "script", role: "reader" });
  const { body } = await restClient(team.runtime, token)(
    "GET",
    `/search?q=${encodeURIComponent('"wombat burrow"')}&tool=read`,
  );
  expect(body).toMatchObject({ nextCursor: null, retrievalMode: "lexical", incomplete: false });
  const [result] = body.results;
  expect(result).toMatchObject({
    seat: session.seat.name,
    kind: "transcript",
    tool: "Read",
    sessionId: session.id,
  });
  expect(result.snippet).toMatch(/^….{40,80} wombat burrow .{100,200}…$/);
  expect(result.url).toContain(`/archive/${session.id}?at=${result.item}&q=`);
  const { items } = await getTranscript(team.reader, { id: session.id, from: result.item });
  expect(items).toMatchObject([{ kind: "tool-result", callId: "call-1" }]);
  expect(await team.find("quokka")).toMatchObject([{ part: "call", item: result.item - 1 }]);
  expect(await team.find('"burrow wombat"')).toEqual([]);
});

test("each filter narrows, and pages in either order give every match once while more arrive", async () => {
  const team = await searchableTeam();
  const claude = team.claude({ cwd: "/home/dev/grid" });
  const many = Array.from(
    { length: 130 },
    (_, n) => claude.prompt(`otter ${"x ".repeat(n % 7)}${n}`) + (n < 25 ? claude.command(`otter ${n}`) : ""),
  );
  const grid = await team.archive(claude, ...many);
  const codex = codexSession({
    cwd: "/home/dev/api",
    remoteUrl: "git@github.com:acme/api.git",
    now: () => new Date("2026-11-05T10:00:00Z"),
  });
  const api = await team.archive(
    codex,
    codex.start(),
    codex.prompt("otter asked"),
    codex.command("ls", { output: "otter listed" }),
    codex.reply("otter said", 9),
  );

  const all = ["asked", "listed", "said"];
  const words = async (filters: object) =>
    (await team.snippets("otter", filters)).map((text) => text.split(" ").at(-1)).sort();
  for (const filter of [
    { seat: api.seat.name },
    { harness: "codex" },
    { repo: "Acme/API" },
    { session: api.id },
    { session: api.externalId },
    { to: "2026-11-05" },
  ]) {
    expect.soft(await words(filter), JSON.stringify(filter)).toEqual(all);
  }
  expect(await words({ speaker: "assistant" })).toEqual(["said"]);
  expect(await words({ tool: "exec_command" })).toEqual(["listed"]);
  expect(await words({ from: "2026-11-06", to: "2026-11-30" })).toEqual([]);
  expect(await words({ kind: "mail" })).toEqual([]);
  await expect(team.find("otter", { seat: "nobody" })).rejects.toMatchObject({ code: "not_found" });
  await expect(team.find("otter", { cursor: "x" })).rejects.toMatchObject({ code: "invalid_input" });

  for (const [round, sort] of (["relevance", "newest"] as const).entries()) {
    const results = [];
    let cursor: string | undefined;
    do {
      const page = await searchRecord(team.reader, {
        q: "otter",
        seat: grid.seat.name,
        sort,
        limit: 37,
        cursor,
      });
      if (!cursor) await team.archive(claude, claude.prompt("otter"));
      results.push(...page.results);
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    expect(new Set(results.map(({ id }) => id)).size).toBe(155 + round);
    expect(results).toHaveLength(155 + round);
    const times = results.map(({ at }) => at);
    expect(times.join() === times.toSorted().reverse().join()).toBe(sort === "newest");
  }
});

test("no query is an error, and any text that was said is found by itself", async () => {
  const team = await searchableTeam();
  const syntax = [
    ..."\"'*^:()[]{}<>|&!-+\\/#%_?;=,.§\0\uD800",
    "AND",
    "OR",
    "NOT",
    "NEAR(",
    "<->",
    ":*",
    "words:",
    "é",
    "İ",
    "数",
    "\u0301",
    "lane",
    "9",
    " ",
    " ",
    "a".repeat(2100),
  ];
  const piece = fc.oneof(fc.constantFrom(...syntax), fc.string({ unit: "binary", maxLength: 2 }));
  const queries = fc
    .sample(fc.array(piece, { maxLength: 8 }), { seed: 5, numRuns: 120 })
    .map((pieces) => pieces.join("").slice(0, 3000));
  const agent = team.claude();
  await team.archive(agent, ...queries.map((q, n) => agent.prompt(`said${n} ${q}`)));
  for (const [n, q] of queries.entries()) {
    await team.find(q, { partial: "true", limit: 1, tool: n % 5 === 0 ? `x${q.slice(0, 99)}` : undefined });
    expect.soft(await team.find(`said${n} ${q}`), JSON.stringify(q.slice(0, 60))).toHaveLength(1);
  }
});
