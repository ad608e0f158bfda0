import { z } from "zod";
import { locateServer } from "@/lib/client/connection";
import type { Env } from "@/lib/core/context";
import type { HookDialect } from "@/lib/harnesses/hook-dialect";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { ERRANDS } from "@/lib/hooks/client/errands";
import { keepReach } from "@/lib/hooks/client/reach";
import { runHook } from "@/lib/hooks/client/run";
import type { Program } from "./programs";
import type { Caller, Wire } from "./wire";

/** No person waits for a simulated agent, and the server shares its thread. */
const PATIENCE_MS = 20_000;

const replySchema = z.object({
  reason: z.string().optional(),
  hookSpecificOutput: z.object({ additionalContext: z.string() }).optional(),
});
const resultSchema = z.object({
  result: z.object({ content: z.tuple([z.object({ text: z.string() })]), isError: z.boolean().optional() }),
});

/** The real one, but there is no terminal or process to find. */
function dialectOf({ harness, routes }: Program): HookDialect {
  const dialect = HOOK_DIALECTS.get(harness);
  if (!dialect) throw new Error(`There is no hook for ${harness}.`);
  return { ...dialect, whereabouts: () => ({ routes }) };
}

/** What the hook would have left on the machine, for a session that began in the past week. */
export async function leaveReach(env: Env, { program, sessionId, cwd, path }: Caller): Promise<void> {
  const report = { harness: program.harness, sessionId, moment: "stop" } as const;
  await keepReach(env, dialectOf(program), { event: program.events.stop, cwd, transcriptPath: path, report });
}

/** The hook's own code and MCP, both over HTTP with the machine's token. The collector follows the files by itself. */
export function liveWire(env: Env): Wire {
  return {
    archive: async () => {},
    async hook({ program, sessionId, path, cwd, startId }, moment, particulars) {
      const { harness, events } = program;
      const session = { session_id: sessionId, transcript_path: path, cwd };
      let printed = "{}";
      await runHook({
        harness,
        dialect: dialectOf(program),
        input: JSON.stringify({ ...session, hook_event_name: events[moment], ...particulars }),
        env: { ...env, WATCHBILL_START_ID: startId },
        firstAnswerBy: Date.now() + PATIENCE_MS,
        errands: async () => ERRANDS,
        async print(reply) {
          printed = reply;
        },
      });
      const { reason, hookSpecificOutput } = replySchema.parse(JSON.parse(printed));
      return reason ?? hookSpecificOutput?.additionalContext ?? null;
    },
    async call<T>({ seat, sessionId }: Caller, name: string, input: object) {
      const { url, token } = locateServer(env, "machine");
      const response = await fetch(`${url}/api/mcp`, {
        method: "POST",
        headers: {
          authorization: `Bearer ${token}`,
          "content-type": "application/json",
          "x-watchbill-session": sessionId,
          "x-watchbill-seat": seat.id,
        },
        body: JSON.stringify({
          jsonrpc: "2.0",
          id: 1,
          method: "tools/call",
          params: { name, arguments: input },
        }),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (!response.ok) throw new Error(`${name} was refused: ${await response.text()}`);
      const { content, isError } = resultSchema.parse(await response.json()).result;
      if (isError) throw new Error(`${name} failed: ${content[0].text}`);
      return JSON.parse(content[0].text) as T;
    },
  };
}
