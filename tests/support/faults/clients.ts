import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectMcp } from "../mcp";
import type { TestServer } from "../server";
import { COMMON_WORD, type Ledger, type Outcome } from "./ledger";

const SEAT = "tern";

/** The team's callers. Each notes in the ledger what it asked and what it was told. */
export async function connectClients(
  server: TestServer,
  ledger: Ledger,
  files = join(server.home, ".watchbill"),
) {
  const added = await server.cli(["seat", "add", SEAT, "--harness", "claude-code", "--json"]);
  if (added.code !== 0) throw new Error(added.stderr);
  const mcp = await connectMcp(server.url, JSON.parse(added.stdout).token);
  const { token, machineToken } = JSON.parse(readFileSync(join(files, "credentials.json"), "utf8"));

  async function rest(path: string, body?: object, headers: Record<string, string> = {}) {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  /** Null when the server is gone or unavailable. */
  async function post(...request: Parameters<typeof rest>) {
    const answer = await rest(...request).catch(() => null);
    if (answer && answer.status >= 300 && answer.status !== 503)
      ledger.surprises.push(`${request[0]} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer && answer.status < 300 ? answer.body : null;
  }

  async function write(things: Map<string, Outcome>, name: string, args: (text: string) => object) {
    const marker = ledger.nextMarker();
    things.set(marker, "unknown");
    const result = await mcp.client
      .callTool({ name, arguments: { ...args(`${COMMON_WORD} ${marker}`) } })
      .catch(() => null);
    const said = JSON.stringify(result?.content);
    if (result && !result.isError) things.set(marker, "acknowledged");
    else if (said?.includes("Nothing was written")) things.set(marker, "refused");
    else if (result) ledger.surprises.push(`${name} failed: ${said}`);
    return things.get(marker)!;
  }

  async function reportHook() {
    const sessionId = ledger.nextMarker();
    ledger.hooks.set(sessionId, "unknown");
    const surroundings = { cwd: "/work/hooked", remoteUrl: null, checkout: null, state: null };
    const report = { harness: "claude-code", sessionId, moment: "permission", surroundings };
    if (await post("/hooks", report, { authorization: `Bearer ${machineToken}` }))
      ledger.hooks.set(sessionId, "acknowledged");
    return ledger.hooks.get(sessionId)!;
  }

  const ask = async (key: string) =>
    (await post(`/seats/${SEAT}/actions`, { kind: "refresh" }, { "idempotency-key": key }))?.id ?? null;

  /** Repeats an unanswered request, as a script would. Each is cancelled, so that the next makes a new action. */
  async function requestAction(): Promise<Outcome> {
    const [earlier, last] = [...ledger.actions].slice(-2);
    const [key, action] =
      last?.[1].state === "open" ? last : [ledger.nextMarker(), { id: null, state: "open" as const }];
    ledger.actions.set(key, action);
    action.id ??= await ask(key);
    if (!action.id) return "unknown";
    const cancel = await rest(`/actions/${action.id}/cancel`, {}).catch(() => null);
    if (cancel?.status === 200) action.state = "cancelled";
    // It went out with the answer of an MCP tool.
    if (cancel?.status === 409) action.state = "past cancelling";
    const repeated = earlier?.[1].id && (await ask(earlier[0]));
    if (repeated && repeated !== earlier[1].id)
      ledger.surprises.push(`The key ${earlier[0]} made a second action.`);
    return action.state === "open" ? "unknown" : "acknowledged";
  }

  const sendMail = () => write(ledger.mail, "add_message", (body) => ({ to: "@me", subject: "Load", body }));
  const addMemory = () => write(ledger.memories, "add_memory", (response) => ({ prompt: "Load", response }));
  const finds = async (word: string) =>
    (await rest(`/search?q=${word}`).catch(() => null))?.body.results?.length > 0;
  return { mcp, rest, token, machineToken, finds, writers: [sendMail, addMemory, reportHook, requestAction] };
}
