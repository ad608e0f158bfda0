import { Command } from "commander";
import { VERSION } from "@/lib/core/version";
import { addAgentCommands } from "./commands/agents";
import { addRecordCommands } from "./commands/record";
import { addRunningCommands } from "./commands/running";
import { addTeamCommands } from "./commands/team";
import { explainFailure, requireSupportedNode } from "./install-faults";

// Each command is imported when it runs, so that `health` does not pay for the server.
const program = new Command("watchbill")
  .description("Mission control for a team of AI coding agents.")
  .version(VERSION)
  .showHelpAfterError("Add --help for usage.");

addRunningCommands(program);
addAgentCommands(program);
addTeamCommands(program);
addRecordCommands(program);
program.commandsGroup("Help:").helpCommand(true);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  requireSupportedNode();
  await program.parseAsync();
} catch (error) {
  console.error(`watchbill: ${explainFailure(error)}`);
  process.exitCode = 1;
}
