import { connectMcp } from "@/tests/support/mcp";
import { startServer, type TestServer } from "@/tests/support/server";
import { median, type Result } from "../result";

const SEATS = 50;
const EACH_SENDS = 200;
const TOTAL = SEATS * EACH_SENDS;
const SENDS_BETWEEN_READS = 20;
const EACH_PINGS = 60;
/** These also get a work file for each message. */
const ONE_CODEX_IN = 5;

interface Agent {
  index: number;
  token: string;
  mcp: Awaited<ReturnType<typeof connectMcp>>;
  /** The subjects that it was shown as unread, as often as it was. */
  met: string[];
}

const subjectOf = (from: number, turn: number): string => `Note ${from}-${turn}`;
const bodyOf = (subject: string): string =>
  `${subject}. ${"The retry test fails on shard 3 when the gateway answers slowly. ".repeat(6)}Please look.`;
const recipientOf = (from: number, turn: number): number => (from + 1 + (turn % (SEATS - 1))) % SEATS;

async function rest<T>(server: TestServer, token: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`${server.url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json() as Promise<T>;
}

async function addAgents(server: TestServer): Promise<Agent[]> {
  const admin = (await server.cli(["token", "create", "--role", "admin"])).stdout.trim();
  const agents: Agent[] = [];
  for (let index = 0; index < SEATS; index++) {
    const seat = { name: `seat-${index}`, harness: index % ONE_CODEX_IN ? "claude-code" : "codex" };
    const { token } = await rest<{ token: string }>(server, admin, "/seats", seat);
    agents.push({ index, token, mcp: await connectMcp(server.url, token), met: [] });
  }
  return agents;
}

async function readMail({ mcp, met }: Agent): Promise<void> {
  const { messages } = await mcp.call("list_messages", { status: "unread", limit: 500 });
  met.push(...messages.map(({ subject }: { subject: string }) => subject));
  await mcp.call("mark_read", { all: true });
}

/** All agents at once, each making one call after another. Only `call` is timed singly. */
async function drive(
  agents: readonly Agent[],
  turns: number,
  call: (agent: Agent, turn: number) => Promise<unknown>,
  between?: (agent: Agent, turn: number) => Promise<unknown>,
): Promise<{ perSecond: number; p50: number; p95: number }> {
  const times: number[] = [];
  const began = performance.now();
  await Promise.all(
    agents.map(async (agent) => {
      for (let turn = 0; turn < turns; turn++) {
        const start = performance.now();
        await call(agent, turn);
        times.push(performance.now() - start);
        await between?.(agent, turn);
      }
    }),
  );
  const perSecond = (1000 * times.length) / (performance.now() - began);
  const p95 = times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)] ?? Number.NaN;
  return { perSecond, p50: median(times), p95 };
}

/** From the recipient's side: what it met while the traffic ran, and what its inbox holds afterwards. */
async function audit(server: TestServer, agent: Agent): Promise<{ lost: number; extra: number }> {
  const stored: string[] = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const path: string = `/seats/seat-${agent.index}/mail?limit=200${cursor && `&cursor=${cursor}`}`;
    const page = await rest<{ messages: { body: string }[]; nextCursor: string | null }>(
      server,
      agent.token,
      path,
    );
    stored.push(...page.messages.map(({ body }) => body));
    cursor = page.nextCursor;
  }
  const due = Array.from({ length: TOTAL }, (_, n) => [n % SEATS, Math.floor(n / SEATS)] as const)
    .filter(([from, turn]) => recipientOf(from, turn) === agent.index)
    .map(([from, turn]) => subjectOf(from, turn));
  const arrived = due.filter(
    (subject) => agent.met.includes(subject) && stored.includes(bodyOf(subject)),
  ).length;
  return { lost: due.length - arrived, extra: Math.max(agent.met.length, stored.length) - arrived };
}

export async function benchTraffic(): Promise<Result[]> {
  const server = await startServer();
  try {
    const agents = await addAgents(server);
    const ping = ({ mcp }: Agent): Promise<unknown> => mcp.client.ping();
    await drive(agents, EACH_PINGS / 6, ping);
    const baseline = await drive(agents, EACH_PINGS, ping);
    const sent = await drive(
      agents,
      EACH_SENDS,
      ({ mcp, index }, turn) => {
        const subject = subjectOf(index, turn);
        return mcp.call("add_message", {
          to: `@seat-${recipientOf(index, turn)}`,
          subject,
          body: bodyOf(subject),
        });
      },
      async (agent, turn) => (turn + agent.index) % SENDS_BETWEEN_READS === 0 && readMail(agent),
    );
    let [lost, extra] = [0, 0];
    for (const agent of agents) {
      await readMail(agent);
      const found = await audit(server, agent);
      lost += found.lost;
      extra += found.extra;
      await agent.mcp.close();
    }
    const [cost, wait] = [baseline.perSecond / sent.perSecond, sent.p95 / baseline.p95];
    return [
      {
        name: `${SEATS} seats sending ${TOTAL.toLocaleString("en-US")} messages over MCP, and reading them`,
        measured:
          `${lost} lost, ${extra} doubled or astray; ${sent.perSecond.toFixed(0)} a second, median ${sent.p50.toFixed(0)} ms, p95 ${sent.p95.toFixed(0)} ms; ` +
          `${cost.toFixed(1)}x the time and ${wait.toFixed(1)}x the p95 of a ping (${baseline.perSecond.toFixed(0)} a second, p95 ${baseline.p95.toFixed(0)} ms)`,
        target: "none lost or doubled",
        met: lost + extra === 0,
      },
    ];
  } finally {
    await server.stop();
  }
}
