import { Command } from "commander";
import { messageOf } from "@/lib/core/errors";
import { VERSION } from "@/lib/core/version";

// Each command is imported when it runs, so that `health` does not pay for the server.
const program = new Command("watchbill")
  .description("Mission control for a team of AI coding agents.")
  .version(VERSION)
  .showHelpAfterError("Add --help for usage.");

program
  .command("health")
  .description("Report a transcript's context health. Needs no server or store.")
  .argument("<file>", "a Claude Code or Codex transcript")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./health")).runHealth(file, options));

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`watchbill: ${messageOf(error)}`);
  process.exitCode = 1;
}
