import { feedPath } from "@/lib/collector/feed-path";
import { createLocator } from "@/lib/collector/opening";
import { backgroundSettled } from "@/lib/core/background";
import { asSystem, type Context, type Runtime } from "@/lib/core/context";

import { reportHook } from "@/lib/hooks/report";
import { confirmTelling } from "@/lib/hooks/telling";
import { TOOLS } from "@/lib/mcp/tools";
import type { Caller, Wire } from "./wire";

/** The operations behind the collector, the hook and MCP, called directly on a runtime whose clock is set back. */
export function pastWire(runtime: Runtime): Wire {
  const { host } = runtime;
  const machine: Context = { ...runtime, caller: { kind: "machine", name: host, host } };
  const locate = createLocator();
  const archived = new Set<string>();

  async function archive({ path }: Caller): Promise<void> {
    archived.add(path);
    const feed = feedPath(asSystem(runtime, "collector"), path, { locate, live: false });
    while (!(await feed.next()).done);
  }

  return {
    archive,
    async hook(caller, moment, { source, stop_hook_active: mute } = {}) {
      const { program, sessionId, cwd } = caller;
      const { harness, routes } = program;
      if (moment !== "start") await archive(caller);

      const surroundings = { cwd, ...(await locate(cwd)), state: null };
      const { telling } = await reportHook(machine, {
        harness,
        sessionId,
        moment,
        source,
        mute,
        routes,
        surroundings,
      });
      if (telling) await confirmTelling(machine, { harness, sessionId, receipt: telling.receipt });
      await backgroundSettled();
      return telling?.text ?? null;
    },
    async call<T>(caller: Caller, tool: string, input: object) {
      const { seat, sessionId, path } = caller;
      // A call is placed by its session, which has to be known by then.
      if (!archived.has(path)) await archive(caller);
      const operation = TOOLS.find(({ name }) => name === tool)?.operation;
      if (!operation) throw new Error(`There is no tool ${tool}.`);
      return (await operation.invoke(
        { ...runtime, caller: { kind: "seat", ...seat, sessionId } },
        input,
      )) as T;
    },
  };
}
