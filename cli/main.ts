import { Command } from "commander";
import { VERSION } from "@/lib/core/version";
import { explainFailure, requireSupportedNode } from "./install-faults";

// Each command is imported when it runs, so that `health` does not pay for the server.
const program = new Command("watchbill")
  .description("Mission control for a team of AI coding agents.")
  .version(VERSION)
  .showHelpAfterError("Add --help for usage.");

program
  .command("serve")
  .description("Migrate the database and serve the pages, REST and MCP.")
  .option("--port <number>", "0 picks a free one (default: WATCHBILL_PORT, or 4747)")
  .option("--host <address>", "where to listen (default: 127.0.0.1)")
  .option(
    "--watch <dir>",
    "watch a harness's home or a folder of transcripts; may be repeated",
    (dir: string, earlier: string[] = []) => [...earlier, dir],
  )
  .option("--dev", "serve the pages from source, reloading them as they change")
  .action(async (options) => (await import("./serve")).runServe(options));

program
  .command("collect")
  .description("Report this machine's agents to a server elsewhere, and carry out their actions.")
  .option("--server <url>", "the server, to enrol or after it has moved")
  .option("--code <code>", "a one-time code from `watchbill machine add`")
  .option(
    "--watch <dir>",
    "watch a harness's home or a folder of transcripts, from now on; may be repeated",
    (dir: string, earlier: string[] = []) => [...earlier, dir],
  )
  .action(async (options) => (await import("./collect")).runCollect(options));

const machines = program
  .command("machine")
  .description("Manage the machines that report here. Works on the store, with or without a running server.");

machines
  .command("add")
  .description("Print a one-time code with which `watchbill collect` enrols a machine.")
  .argument("<name>", "letters, digits, dots, dashes and underscores")
  .option("--json", "print JSON")
  .action(async (name, options) => (await import("./machine")).runMachineAdd(name, options));

machines
  .command("list")
  .description("List each machine's state, version, lag and errors.")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./machine")).runMachineList(options));

machines
  .command("remove")
  .description("Revoke a machine's token. Its seats and their history stay.")
  .argument("<name>", "as `machine list` shows it")
  .option("--json", "print JSON")
  .action(async (name, options) => (await import("./machine")).runMachineRemove(name, options));

program
  .command("demo")
  .description("Serve a simulated team from a throwaway store. It touches none of your data or agents.")
  .option("--port <number>", "0 picks a free one (default: 4748, or a free one if that is taken)")
  .option("--speed <factor>", "play the opening story and the agents' answers faster (default: 1)")
  .action(async (options) => (await import("./demo")).runDemo(options));

program
  .command("health")
  .description("Report a transcript's context health. Needs no server or store.")
  .argument("<file>", "an agent's transcript")
  .option("--session <id>", "which session, in a store that holds several; else the latest")
  .option("--limit <tokens>", "the context size at which this agent compacts, if not the harness's default")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./health")).runHealth(file, options));

program
  .command("loadmap")
  .description(
    "Show what a harness loads in a folder, and what survives a compaction. Needs no server or store.",
  )
  .argument("[dir]", "the folder in which the agent starts", ".")
  .requiredOption("--harness <harness>", "claude-code, codex, gemini or openclaw")
  .option("--seat <name>", "whose notes are the agent's own; else WATCHBILL_SEAT")
  .option("--json", "print JSON")
  .action(async (dir, options) => (await import("./loadmap")).runLoadmap(dir, options));

program
  .command("import")
  .description("Archive transcripts and Neo backups. Works on the store, with or without a running server.")
  .argument("<path...>", "transcripts, Neo backups, or folders of them")
  .option("--json", "print JSON")
  .action(async (paths, options) => (await import("./import")).runImport(paths, options));

program
  .command("search")
  .description(
    "Search transcripts, memories and mail. Works on the store, or on the server at WATCHBILL_URL.",
  )
  .argument("<words...>", "all must occur; double quotes that reach the command make a phrase")
  .option("--kind <kind>", "transcript, memory or mail")
  .option("--seat <name>", "one seat's")
  .option("--harness <harness>", "one harness's")
  .option("--repo <repo>", "OWNER/NAME, or a project's name")
  .option("--session <id>", "one session's")
  .option("--speaker <speaker>", "user, assistant, tool or system")
  .option("--tool <name>", "one tool's calls and results")
  .option("--from <day>", "the first day (2026-03-01, in UTC), or a time")
  .option("--to <day>", "the last day, or a time")
  .option("--sort <order>", "relevance or newest (default: relevance)")
  .option("--limit <count>", "up to 100 (default: 20)")
  .option("--cursor <cursor>", "go on from an earlier page")
  .option("--json", "print JSON")
  .action(async (words, options) => (await import("./search")).runSearch(words, options));

program
  .command("export")
  .description("Print a session, redacted. Works on the store, or on the server at WATCHBILL_URL.")
  .argument("<session>", "either of its ids, or a seat's name for its latest")
  .option(
    "--format <format>",
    "markdown, or jsonl for the original records (default: by --output's ending, or markdown)",
  )
  .option("-o, --output <file>", "write to a new file instead")
  .option("--json", "with --output, print its path and size as JSON; without, the same as --format jsonl")
  .action(async (session, options) => (await import("./export")).runExport(session, options));

program
  .command("purge")
  .description(
    "Remove a session or a leaked string for good. Works on the store, or on the server at WATCHBILL_URL.",
  )
  .option("--session <id>", "either of its ids; its sub-agents go with it")
  .option(
    "--string <text>",
    "a leaked string, or - to read it from standard input and keep it out of your history",
  )
  .option("--yes", "go ahead without asking")
  .option("--dry-run", "only show what would go")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./purge")).runPurge(options));

program
  .command("backup")
  .description("Write the whole team to one file. Works on the store, with or without a running server.")
  .argument("[file]", "a new file, or a folder in which one is named by the time (default: this folder)")
  .option("--force", "replace the file if it exists")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./backup")).runBackup(file, options));

program
  .command("restore")
  .description("Load a backup into SQLite or PostgreSQL, whichever it came from. Stop the server first.")
  .argument("<file>", "what `backup` wrote")
  .option("--force", "replace a database that holds data, and keep a copy of it")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./restore")).runRestore(file, options));

program
  .command("status")
  .description("List the seats, those that need attention first. Needs a running server.")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./status")).runStatus(options));

program
  .command("recover")
  .description("Run a seat's six checks, print the ledger and queue the brief. Needs a running server.")
  .argument("<seat>", "its name or id")
  .option("--session <id>", "one of its sessions, instead of the one on the roster")
  .option("--brief", "print the brief instead of the ledger")
  .option("--json", "print JSON")
  .action(async (seat, options) => (await import("./recover")).runRecover(seat, options));

program
  .command("action")
  .description("Queue an action for a seat, and print its id and state. Needs a running server.")
  .argument("<kind>", "recover, refresh, checkpoint, compact, delegate, or wake to test its route")
  .argument("<seat>", "its name or id")
  .option("--session <id>", "one of its sessions, instead of the one on the roster")
  .option("--to <seat>", "delegate: the receiver, or a name for a fresh agent's seat")
  .option("--mode <mode>", "delegate: seat, subagent or fresh (default: seat)")
  .option("--harness <harness>", "delegate: a fresh agent's harness (default: the seat's own)")
  .option("--checkpoint <file>", "delegate: the checkpoint as JSON (default: one drawn from the record)")
  .option("--wait", "follow it to its end. Exits 0 done, 2 failed, 3 cancelled, 4 expired, 5 not observed")
  .option("--timeout <seconds>", "wait no longer than this, and exit 6 if it is still open")
  .option("--json", "print JSON")
  .action(async (kind, seat, options) => (await import("./action")).runAction(kind, seat, options));

program
  .command("cancel")
  .description("Cancel an action that has not finished. Needs a running server.")
  .argument("<id>", "as `action` printed it")
  .option("--json", "print JSON")
  .action(async (id, options) => (await import("./action")).runCancel(id, options));

const wakes = program.command("wakes").description("See, pause and resume wakes. Needs a running server.");

wakes
  .command("status", { isDefault: true })
  .showHelpAfterError("Expected status, pause or resume.")
  .description("List each seat's wake state, route, last delivery and reason.")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./wakes")).runWakesStatus(options));

wakes
  .command("pause")
  .description("Wake no agent. Mail and actions wait for each agent's next turn.")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./wakes")).runWakesPause(true, options));

wakes
  .command("resume")
  .description("Wake agents again, for what has waited too.")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./wakes")).runWakesPause(false, options));

program
  .command("verdict")
  .description("Tell a loop whether to go on with its agent. Needs a running server.")
  .argument("[seat]", "its name or id (default: WATCHBILL_SEAT, or the seat of this checkout)")
  .option("--session <id>", "instead of the session that was active last")
  .option("--json", "print JSON")
  .addHelpText("after", "\nExit codes: 0 go on, 20 finish and hand over, 30 stop, 40 unknown, 1 an error.")
  .action(async (seat, options) => (await import("./verdict")).runVerdict(seat, options));

program
  .command("connect")
  .description("Install the hooks, the MCP server and the recovery skill, once per machine. Needs no server.")
  .argument("<harness>", "claude-code, codex, gemini or openclaw")
  .option("--project", "for this repository and its worktrees only")
  .option("--seat <name>", "name this checkout's seat")
  .option(
    "--exclude <dir>",
    "leave a folder, and all below it, alone; may be repeated",
    (dir: string, earlier: string[] = []) => [...earlier, dir],
  )
  .option("--dry-run", "show the changes and write nothing")
  .option("--json", "print JSON")
  .action(async (harness, options) => (await import("./connect")).runConnect(harness, options));

program
  .command("disconnect")
  .description("Undo `connect`. What was archived stays.")
  .argument("<harness>", "claude-code, codex, gemini or openclaw")
  .option("--project", "undo `connect --project` in this repository")
  .option("--dry-run", "show the changes and write nothing")
  .option("--json", "print JSON")
  .action(async (harness, options) => (await import("./disconnect")).runDisconnect(harness, options));

program
  .command("doctor")
  .description("Check the server, token, hooks, MCP and GitHub access, and give each fix. Changes nothing.")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./doctor")).runDoctor(options));

program
  .command("mcp")
  .description("Serve MCP on standard input and output, for an agent to start. Calls need a running server.")
  .option("--home <dir>", "in place of WATCHBILL_HOME")
  .option("--seat <name>", "the seat to act as (default: WATCHBILL_SEAT, or the calling session's seat)")
  .action(async (options) => (await import("./mcp")).runMcp(options));

const seats = program
  .command("seat")
  .description("Manage seats. Works on the store, with or without a running server.");

seats
  .command("move")
  .description("Move a session to a seat, as when two agents share a checkout.")
  .argument("<session>", "the harness's id for it")
  .argument("<seat>", "a seat of the same machine and harness")
  .option("--json", "print JSON")
  .action(async (session, seat, options) => (await import("./seat")).runSeatMove(session, seat, options));

seats
  .command("add")
  .description("Add a seat and print its token.")
  .argument("<name>", "letters, digits, dots, dashes and underscores")
  .requiredOption("--harness <harness>", "claude-code, codex, gemini, openclaw, or another agent's name")
  .option("--dir <folder>", "its checkout, whose transcripts then go to this seat")
  .option("--repo <owner/name>", "its GitHub repository, if the checkout's remote does not say")
  .option("--json", "print JSON")
  .action(async (name, options) => (await import("./seat")).runSeatAdd(name, options));

program
  .command("token")
  .description("Manage tokens. Works on the store, whether or not a server is running.")
  .command("create")
  .description("Create a token for a script. It is shown only this once.")
  .requiredOption("--role <role>", "viewer, reader, operator or admin")
  .option("--label <text>", "its name in the audit log and on its mail")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./token")).runTokenCreate(options));

program
  .command("reset-password")
  .description("Print a one-time link with which a person chooses a new password. Works on the store.")
  .argument("[name]", "whose password (default: the only admin's)")
  .option("--json", "print JSON")
  .action(async (name, options) => (await import("./reset-password")).runResetPassword(name, options));

program
  .command("hook")
  .description("What a connected harness runs: its payload on standard input, the reply on standard output.")
  .argument("<harness>", "claude-code, codex, gemini or openclaw")
  .option("--home <folder>", "instead of WATCHBILL_HOME")
  .option("--wait", "be Claude Code's waiter: run until the session is to be woken, then exit with 2")
  .action(async (harness, options) => (await import("./hook")).answerHook(harness, options));

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  requireSupportedNode();
  await program.parseAsync();
} catch (error) {
  console.error(`watchbill: ${explainFailure(error)}`);
  process.exitCode = 1;
}
