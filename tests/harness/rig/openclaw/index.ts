import { randomUUID } from "node:crypto";
import { basename, join } from "node:path";
import type { Driver, Session } from "../driver";
import type { Machine } from "../machine";
import { type Gateway, NODE, startGateway, TOKEN } from "./gateway";
import { latest, openclawWire } from "./wire";

/** A gateway's agents are fixed in its settings. Each works in the folder of its name. */
export const AGENTS = ["shop", "yard"] as const;

const gateways = new WeakMap<Machine, Promise<Gateway>>();

/** One gateway holds all of a machine's sessions, and is started with the first. */
export function gatewayOn(machine: Machine): Promise<Gateway> {
  if (!gateways.has(machine)) gateways.set(machine, startGateway(machine));
  return gateways.get(machine)!;
}

/** As people write it, in JSON5. */
const settings = (home: string, modelUrl: string): string => `// The tests' own gateway.
{
  gateway: { mode: 'local', bind: 'loopback', auth: { mode: 'token', token: '${TOKEN}' }, controlUi: { enabled: false } },
  update: { checkOnStart: false },
  logging: { file: '${join(home, "gateway.log")}' },
  cron: { enabled: false },
  tools: { profile: 'coding' }, /* as onboarding sets it */
  models: {
    providers: {
      mock: {
        baseUrl: '${modelUrl}',
        apiKey: 'dummy',
        api: 'anthropic-messages',
        models: [{ id: 'scripted', name: 'Scripted', contextWindow: 150000 }],
      },
    },
  },
  agents: {
    ownership: 'explicit',
    defaults: {
      model: { primary: 'mock/scripted' },
      skipBootstrap: true,
      heartbeat: { every: '0m' },
      // It would keep the last 20,000 tokens, which here are the whole conversation.
      compaction: { mode: 'default', keepRecentTokens: 1, memoryFlush: { enabled: false } },
    },
    entries: { ${AGENTS.map((name) => `${name}: { workspace: '${join(home, name)}' }`).join(", ")} },
  },
  // A short list starts sooner.
  plugins: { allow: ['memory-core'], slots: { memory: 'none' } },
}
`;

export const openclaw: Driver = {
  name: "OpenClaw",
  harness: "openclaw",
  unavailable: !NODE && (process.env.WATCHBILL_TEST_OPENCLAW_SKIPPED ?? "needs `npm run test:harness`"),
  wire: openclawWire,
  fullContextTokens: 145_000,

  install(machine, modelUrl) {
    Object.assign(machine.env, {
      OPENCLAW_NO_RESPAWN: "1",
      OPENCLAW_SKIP_CHANNELS: "1",
      OPENCLAW_DISABLE_BONJOUR: "1",
      OPENCLAW_EXEC_SHELL_SNAPSHOT: "0",
      DO_NOT_TRACK: "1",
    });
    machine.write(".openclaw/openclaw.json", settings(machine.home, modelUrl));
  },

  trustHooks: async () => {},

  /** `args` holds the conversation's name, where its kind matters. */
  async open(machine, { cwd, args: [name = randomUUID()] = [] }) {
    const call = async (method: string, params: object) => (await gatewayOn(machine)).call(method, params);
    const agentId = basename(cwd);
    const key = `agent:${agentId}:${name}`;
    const { sessionId } = await call("sessions.create", { key, agentId });

    async function prompt(message: string): Promise<void> {
      const { runId } = await call("chat.send", { sessionKey: key, message, idempotencyKey: randomUUID() });
      const ended = await call("agent.wait", { runId, timeoutMs: 90_000 });
      if (ended.status !== "ok") throw new Error(`The turn failed: ${JSON.stringify(ended)}`);
    }
    const session: Session = {
      id: sessionId,
      prompt,
      async compact() {
        latest.sessionId = session.id;
        await call("sessions.compact", { key });
      },
      clear: () => prompt("/new"),
      close: async () => {},
    };
    return session;
  },

  async stop(machine) {
    const gateway = gateways.get(machine);
    gateways.delete(machine);
    await (await gateway?.catch(() => {}))?.stop();
  },
};
