import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import type { JsonObject } from "@/lib/core/json";
import type { Call } from "@/lib/hooks/client/payload";
import { SUBAGENT_TOOL } from "../constants";
import { notePath } from "./notes";

/**
 * A sub-agent's tool calls come with its parent's id, and nothing to tell them by. So every call counts as a
 * sub-agent's while one is running, which keeps the parent's brief and mail out of its context.
 */
export function isSubagentCall(env: Env, { event, report }: Call, payload: JsonObject): boolean {
  const folder = notePath(env, report.sessionId, "subagents");
  const running = (): string[] => (existsSync(folder) ? readdirSync(folder) : []);
  if (payload.tool_name !== SUBAGENT_TOOL) {
    if (event === "AfterTool") return running().length > 0;
    // One that was refused or cancelled has no AfterTool.
    if (event === "BeforeAgent" && existsSync(folder)) rmSync(folder, { recursive: true, force: true });
  } else if (event === "BeforeTool") writePrivateFile(join(folder, String(process.pid)), "");
  else {
    // Two that end at once may take the same note, which only puts news off until the stop.
    for (const name of running().slice(0, 1)) rmSync(join(folder, name), { force: true });
  }
  return false;
}
