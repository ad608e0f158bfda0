import type { Command } from "commander";
import { repeatable } from "./repeatable";

export function addAgentCommands(program: Command): void {
  program.commandsGroup("On an agent's machine:");

  program
    .command("connect")
    .description(
      "Install the hooks, the MCP server and the recovery skill, once per machine. Needs no server.",
    )
    .argument("<harness>", "claude-code, codex, gemini or openclaw")
    .option("--project", "for this repository and its worktrees only")
    .option("--seat <name>", "name this checkout's seat")
    .option("--exclude <dir>", "leave a folder, and all below it, alone; may be repeated", repeatable)
    .option("--dry-run", "show the changes and write nothing")
    .option("--json", "print JSON")
    .action(async (harness, options) => (await import("../connect")).runConnect(harness, options));

  program
    .command("disconnect")
    .description("Undo `connect`. What was archived stays.")
    .argument("<harness>", "claude-code, codex, gemini or openclaw")
    .option("--project", "undo `connect --project` in this repository")
    .option("--dry-run", "show the changes and write nothing")
    .option("--json", "print JSON")
    .action(async (harness, options) => (await import("../disconnect")).runDisconnect(harness, options));

  program
    .command("doctor")
    .description("Check the server, token, hooks, MCP and GitHub access, and give each fix. Changes nothing.")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../doctor")).runDoctor(options));

  program
    .command("health")
    .description("Report a transcript's context health. Needs no server or store.")
    .argument("<file>", "an agent's transcript")
    .option("--session <id>", "which session, in a store that holds several; else the latest")
    .option("--limit <tokens>", "the context size at which this agent compacts, if not the harness's default")
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("../health")).runHealth(file, options));

  program
    .command("loadmap")
    .description(
      "Show what a harness loads in a folder, and what survives a compaction. Needs no server or store.",
    )
    .argument("[dir]", "the folder in which the agent starts", ".")
    .requiredOption("--harness <harness>", "claude-code, codex, gemini or openclaw")
    .option("--seat <name>", "whose notes are the agent's own; else WATCHBILL_SEAT")
    .option("--json", "print JSON")
    .action(async (dir, options) => (await import("../loadmap")).runLoadmap(dir, options));

  program
    .command("mcp")
    .description(
      "Serve MCP on standard input and output, for an agent to start. Calls need a running server.",
    )
    .option("--home <dir>", "in place of WATCHBILL_HOME")
    .option("--seat <name>", "the seat to act as (default: WATCHBILL_SEAT, or the calling session's seat)")
    .action(async (options) => (await import("../mcp")).runMcp(options));

  program
    .command("hook")
    .description(
      "What a connected harness runs: its payload on standard input, the reply on standard output.",
    )
    .argument("<harness>", "claude-code, codex, gemini or openclaw")
    .option("--home <folder>", "instead of WATCHBILL_HOME")
    .option("--wait", "be Claude Code's waiter: run until the session is to be woken, then exit with 2")
    .action(async (harness, options) => (await import("../hook")).answerHook(harness, options));
}
