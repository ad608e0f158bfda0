import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { clip, oneLine } from "@/lib/core/text";
import { relay } from "@/lib/mcp/relay";

export async function runMcp(options: { seat?: string }): Promise<void> {
  const { env } = process;
  const hint = { seat: options.seat ?? env.WATCHBILL_SEAT, session: env.CLAUDE_CODE_SESSION_ID };
  const stdio = new StdioServerTransport();
  stdio.onerror = (error) =>
    console.error(`watchbill: skipped input that is no MCP message: ${clip(oneLine(error.message), 200)}`);
  await relay(stdio, env, hint);

  // Not fatal: Codex names its session only in each call.
  if (!hint.seat && !hint.session && !env.WATCHBILL_TOKEN) {
    console.error(
      "watchbill: no seat is named, so a call fails unless it names its session. Pass --seat, or set WATCHBILL_SEAT or WATCHBILL_TOKEN.",
    );
  }
}
