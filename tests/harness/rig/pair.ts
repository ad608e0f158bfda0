import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll } from "vitest";
import { type Agent, agentOf } from "./agent";
import { claudeCode, executable } from "./claude-code";
import { codex } from "./codex";
import { CODEX } from "./codex/app-server";
import type { Driver } from "./driver";
import { type Model, startModel, type Wire } from "./model";
import { useTeam } from "./team";

/** Scripts a session that Watchbill starts, whose id nobody knows beforehand. */
export const STARTED = "started";
/** A reply with this `tool` starts a sub-agent. */
export const SUBAGENT = "subagent";

/** Turns the events of a call to an MCP tool into those of a call to the harness's own tool for sub-agents. */
const SPAWNS: Record<string, (event: ReturnType<Wire["events"]>[number], task: string) => object> = {
  "claude-code": ({ content_block, delta }, prompt) => ({
    ...(content_block && { content_block: { ...content_block, name: "Agent" } }),
    ...(delta?.partial_json && {
      delta: {
        ...delta,
        partial_json: JSON.stringify({ description: "Take over", prompt, subagent_type: "general-purpose" }),
      },
    }),
  }),
  codex: ({ item }, message) =>
    item && {
      item: {
        type: "function_call",
        call_id: item.call_id,
        namespace: "collaboration",
        name: "spawn_agent",
        arguments: JSON.stringify({ task_name: "taker", message, fork_turns: "all" }),
      },
    },
};

function wireOf({ harness, wire }: Driver): Wire {
  return {
    ...wire,
    read(body, headers) {
      const request = wire.read(body, headers);
      return request.text.includes("had you started to take over")
        ? { ...request, sessionId: STARTED }
        : request;
    },
    events(reply, id, body) {
      const events = wire.events(reply, id, body);
      if (!("tool" in reply) || reply.tool !== SUBAGENT) return events;
      return events.map((event) => ({ ...event, ...SPAWNS[harness]!(event, "Do the remaining tasks.") }));
    },
  };
}

/** One machine on which Claude Code and Codex are both connected, each with its own model, and may be started. */
export function usePair() {
  const drivers = [claudeCode, codex];
  const models = new Map<Driver, Model>();
  const agents: Agent[] = [];
  beforeAll(async () => {
    for (const driver of drivers) models.set(driver, await startModel(wireOf(driver)));
  });
  const team = useTeam({
    ...codex,
    install(machine) {
      for (const driver of drivers) driver.install(machine, models.get(driver)!.url);
      // The server finds the pinned programs first.
      const [bin] = machine.env.PATH!.split(":");
      symlinkSync(executable(), join(bin!, "claude"));
      symlinkSync(CODEX[1]!, join(bin!, "codex"));
      machine.write(".watchbill/settings.json", JSON.stringify({ startAgents: true }));
    },
  });
  beforeAll(() => team.watchbill(["connect", claudeCode.harness]).then(() => {}));
  afterEach(() => Promise.all(agents.splice(0).map((agent) => agent.close())));
  afterAll(() => Promise.all([...models.values()].map((model) => model.close())));
  return {
    team,
    modelOf: (driver: Driver): Model => models.get(driver)!,
    async open(driver: Driver, cwd: string): Promise<Agent> {
      const agent = agentOf(await driver.open(team.machine, { cwd }), models.get(driver)!);
      agents.push(agent);
      return agent;
    },
  };
}
