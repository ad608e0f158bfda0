import { handleApi } from "@/lib/server/api";
import { openTestStore } from "../../support/store";
import { everyCaller } from "./callers";
import { MARKER, markTeam, SESSION } from "./marked-team";

const SERVER = "http://127.0.0.1:4747";

/** Writes without one get an empty body, which an admitted caller is told is invalid. */
export const BODIES: Record<string, object> = {
  "POST /messages": { to: "@other", subject: "Hello", body: "Hello" },
  "POST /seats/{name}/actions": { kind: "recover" },
  "POST /hooks": { ...SESSION, moment: "end" },
  "POST /hooks/wake": SESSION,
  "POST /hooks/receipts": { ...SESSION, receipt: "none" },
};

/** A token is refused only once this is valid. A person is sent none, which spares the hashing. */
const PASSWORDS = { current: "a token has none", password: "nor can it get one" };

const QUERIES: Record<string, Record<string, string>> = {
  "GET /search": { q: `${MARKER}prompt` },
  "GET /sessions/{id}/find": { q: MARKER },
  "GET /sessions/{id}/item": { at: "0" },
  "GET /sessions/{id}/picture": { at: "0" },
  "GET /verdict": { seat: "third" },
  "GET /batches/progress": { path: "/a-session.jsonl" },
};

/** The marked team behind the server's own handler, with every kind of caller. */
export async function openMarkedTeam() {
  const test = await openTestStore();
  const team = await markTeam(test.runtime);
  const callers = await everyCaller(test.runtime, SERVER, team.seat, team.other);

  function send(caller: string, method: string, path: string, body?: object) {
    const headers = { "content-type": "application/json", ...callers[caller]!.headers };
    const request = { method, headers, body: body && JSON.stringify(body) };
    return handleApi(test.runtime, new Request(SERVER + path, request));
  }

  async function ask(caller: string, route: string, query: Record<string, string> = {}) {
    const [method, template] = route.split(" ") as [string, string];
    const path = `/api/v1${team.aim(template)}?${new URLSearchParams({ ...QUERIES[route], ...query })}`;
    const body = route === "PUT /me/password" && !callers[caller]!.byCookie ? PASSWORDS : BODIES[route];
    const response = await send(caller, method, path, body);
    return { status: response.status, headers: response.headers, text: await response.text() };
  }

  /** `code` is a refusal's, by HTTP or by the tool. */
  async function callTool(caller: string, name: string, input: object = {}) {
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
    const { result, error } = await (await send(caller, "POST", "/api/mcp", call)).json();
    const text: string = result?.content[0].text ?? JSON.stringify(error);
    return { text, code: JSON.parse(text).code as string | undefined };
  }
  return { ...test, ...team, callers, send, ask, callTool };
}
