import { expect, test } from "vitest";
import { z } from "zod";
import { ROUTES } from "@/lib/rest/routes";
import { KINDS, kindsIn, MARKER, SESSION } from "./marked-team";
import { openMarkedTeam } from "./requests";
import { ADMITTED, READERS, TOOLS } from "./table";

const QUICK = process.env.WATCHBILL_TEST_QUICK;
const READS = Object.keys(ADMITTED).filter((route) => route.startsWith("GET"));

type Team = Awaited<ReturnType<typeof openMarkedTeam>>;

/** What each read, the metrics and each tool answer, by their names. */
async function everythingSeenBy(
  { ask, send, callTool, letterId, earlierSession, seat }: Team,
  caller: string,
) {
  const seen: Record<string, string> = {};
  for (const route of READS) {
    const { headers, text } = await ask(caller, route);
    seen[route] = JSON.stringify([...headers]) + text;
  }
  seen.original = (await ask(caller, "GET /sessions/{id}/export", { format: "jsonl" })).text;
  for (const path of ["/api/metrics", `/api/v1/sessions/${earlierSession}`])
    seen[path] = await (await send(caller, "GET", path)).text();

  const aimed: Record<string, object> = {
    query_recent_turns: { agentIdentity: `@${seat.name}`, detail: "full" },
    query_raw_memories: { query: `${MARKER}memory` },
    query_summaries: { query: "parser" },
    get_session_memories: { sessionId: SESSION.sessionId },
    get_message: { messageId: letterId },
    who_is_online: { verbose: true },
  };
  for (const tool of Object.keys(TOOLS)) {
    const { text } = await callTool(caller, tool, aimed[tool]);
    seen[tool] = text.replace(`"query":"${MARKER}memory"`, "");
  }
  return seen;
}

test("a reader finds every kind of an agent's text, and whoever may not read it finds none", {
  timeout: 180_000,
}, async () => {
  const team = await openMarkedTeam();
  const byReader = await everythingSeenBy(team, "reader");
  expect(kindsIn(Object.values(byReader).join())).toEqual(KINDS);
  const { ledger, brief } = JSON.parse((await team.ask("reader", "GET /recoveries/{id}")).text);
  for (const text of [ledger, brief, byReader.original, byReader["GET /search"], byReader.query_raw_memories])
    expect(text).toContain(MARKER);

  const outsiders = Object.keys(team.callers).filter((name) => !READERS.includes(team.callers[name]!.as));
  for (const name of QUICK ? ["viewer", "other seat", "other machine"] : outsiders) {
    const seen = Object.entries(await everythingSeenBy(team, name));
    const leaks = seen.filter(([, text]) => text.toLowerCase().includes(MARKER));
    expect
      .soft(
        leaks.map(([way, text]) => `${way}: ${kindsIn(text)}`),
        name,
      )
      .toEqual([]);
  }
});

test("no field of a read tells a viewer whether a word is in the record", async () => {
  const { ask } = await openMarkedTeam();
  async function tellsApart(caller: string, routes = ROUTES) {
    const telling: string[] = [];
    for (const { method, path, operation } of routes) {
      const route = `${method} ${path}`;
      if (method !== "GET" || !ADMITTED[route]?.includes(caller)) continue;
      const { properties = {} } = z.toJSONSchema(operation.spec.input, {
        io: "input",
        unrepresentable: "any",
      });
      for (const field of Object.keys(properties).filter((name) => !path.includes(`{${name}}`))) {
        const answerTo = async (word: string) =>
          (await ask(caller, route, { [field]: word })).text.replaceAll(word, "");
        for (const kind of QUICK ? ["prompt"] : ["prompt", "title", "subject"])
          if ((await answerTo(MARKER + kind)) !== (await answerTo(`plugh${kind}`)))
            telling.push(`${route}?${field}`);
      }
    }
    return telling;
  }
  expect(await tellsApart("viewer")).toEqual([]);
  const search = ROUTES.filter(({ path }) => path === "/search");
  expect(await tellsApart("reader", search)).toContain("GET /search?q");
});
