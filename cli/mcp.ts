import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { clip, oneLine } from "@/lib/core/text";
import { servedSession } from "@/lib/harnesses/connect-registry";
import { relay } from "@/lib/mcp/relay";

export async function runMcp(options: { seat?: string; home?: string }): Promise<void> {
  const env = { ...process.env, WATCHBILL_HOME: options.home ?? process.env.WATCHBILL_HOME };
  const stdio = new StdioServerTransport();
  stdio.onerror = (error) =>
    console.error(`watchbill: skipped input that is no MCP message: ${clip(oneLine(error.message), 200)}`);
  await relay(stdio, {
    env,
    folder: process.cwd(),
    seat: options.seat ?? process.env.WATCHBILL_SEAT,
    session: () => servedSession(env, process.ppid),
  });
}
