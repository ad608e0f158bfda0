import type { Driver, Session } from "../driver";
import type { Machine } from "../machine";
import type { Json } from "../program";
import { startAppServer } from "./app-server";
import { responsesWire } from "./wire";

const settings = (modelUrl: string, provider: string): string => `model_provider = "scripted"
check_for_update_on_startup = false
mcp_optional_startup_grace_ms = 0 # No limit. A busy machine misses the default of one second.
approval_policy = "never"
sandbox_mode = "danger-full-access" # The script's commands are harmless.
analytics.enabled = false
feedback.enabled = false
tui.status_line = ["session-id"]
features = { plugins = false, apps = false, daemon_updates = false }

[model_providers.scripted]
name = "${provider}"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
`;

export function installCodex(machine: Machine, modelUrl: string, provider: string): void {
  machine.env.SCRIPTED_API_KEY = "dummy";
  machine.write(".codex/config.toml", settings(modelUrl, provider));
}

async function withHooks<T>(machine: Machine, cwd: string, use: (hooks: Json[], call: Json) => Promise<T>) {
  const server = await startAppServer(cwd, machine.env);
  try {
    const { data } = await server.call("hooks/list", { cwds: [cwd] });
    return await use(data[0].hooks, server.call);
  } finally {
    await server.close();
  }
}

/** What Codex itself says of each hook: `trusted`, `untrusted` or `modified`. */
export function trustByCodex(machine: Machine, cwd: string): Promise<string[]> {
  return withHooks(machine, cwd, async (hooks) => hooks.map(({ trustStatus }) => trustStatus));
}

export const codex: Driver = {
  name: "Codex",
  harness: "codex",
  wire: responsesWire,
  fullContextTokens: 250_000,

  install: (machine, modelUrl) => installCodex(machine, modelUrl, "scripted"),

  /** The call that the terminal interface makes when its user trusts all hooks. */
  trustHooks: (machine, cwd) =>
    withHooks(machine, cwd, async (hooks, call) => {
      const value = Object.fromEntries(hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
      await call("config/batchWrite", {
        edits: [{ keyPath: "hooks.state", value, mergeStrategy: "upsert" }],
      });
    }),

  async open(machine, { cwd, resume, env }) {
    const server = await startAppServer(cwd, { ...machine.env, ...env });
    const { thread } = await (resume
      ? server.call("thread/resume", { threadId: resume })
      : server.call("thread/start", { cwd }));
    const session: Session = {
      id: thread.id,
      prompt: (text) => server.turn("turn/start", { threadId: session.id, input: [{ type: "text", text }] }),
      compact: () => server.turn("thread/compact/start", { threadId: session.id }),
      async clear() {
        await server.call("thread/unsubscribe", { threadId: session.id });
        session.id = (await server.call("thread/start", { cwd, sessionStartSource: "clear" })).thread.id;
      },
      close: server.close,
    };
    return session;
  },
};
