import type { Command } from "commander";

export function addRecordCommands(program: Command): void {
  program.commandsGroup("The record:");

  program
    .command("import")
    .description("Archive transcripts and Neo backups. Works on the store, with or without a running server.")
    .argument("<path...>", "transcripts, Neo backups, or folders of them")
    .option("--json", "print JSON")
    .action(async (paths, options) => (await import("../import")).runImport(paths, options));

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
    .action(async (words, options) => (await import("../search")).runSearch(words, options));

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
    .action(async (session, options) => (await import("../export")).runExport(session, options));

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
    .action(async (options) => (await import("../purge")).runPurge(options));

  program
    .command("backup")
    .description("Write the whole team to one file. Works on the store, with or without a running server.")
    .argument("[file]", "a new file, or a folder in which one is named by the time (default: this folder)")
    .option("--force", "replace the file if it exists")
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("../backup")).runBackup(file, options));

  program
    .command("restore")
    .description("Load a backup into SQLite or PostgreSQL, whichever it came from. Stop the server first.")
    .argument("<file>", "what `backup` wrote")
    .option("--force", "replace a database that holds data, and keep a copy of it")
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("../restore")).runRestore(file, options));
}
