import type { Command } from "commander";
import { repeatable } from "./repeatable";

export function addRunningCommands(program: Command): void {
  program.commandsGroup("Running it:");

  program
    .command("serve")
    .description("Migrate the database and serve the pages, REST and MCP.")
    .option("--port <number>", "0 picks a free one (default: WATCHBILL_PORT, or 4747)")
    .option("--host <address>", "where to listen (default: 127.0.0.1)")
    .option("--watch <dir>", "watch a harness's home or a folder of transcripts; may be repeated", repeatable)
    .option("--dev", "serve the pages from source, reloading them as they change")
    .action(async (options) => (await import("../serve")).runServe(options));

  program
    .command("collect")
    .description("Report this machine's agents to a server elsewhere, and carry out their actions.")
    .option("--server <url>", "the server, to enrol or after it has moved")
    .option("--code <code>", "a one-time code from `watchbill machine add`")
    .option(
      "--watch <dir>",
      "watch a harness's home or a folder of transcripts, from now on; may be repeated",
      repeatable,
    )
    .action(async (options) => (await import("../collect")).runCollect(options));

  const machines = program
    .command("machine")
    .description(
      "Manage the machines that report here. Works on the store, with or without a running server.",
    );

  machines
    .command("add")
    .description("Print a one-time code with which `watchbill collect` enrols a machine.")
    .argument("<name>", "letters, digits, dots, dashes and underscores")
    .option("--json", "print JSON")
    .action(async (name, options) => (await import("../machine")).runMachineAdd(name, options));

  machines
    .command("list")
    .description("List each machine's state, version, lag and errors.")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../machine")).runMachineList(options));

  machines
    .command("remove")
    .description("Revoke a machine's token. Its seats and their history stay.")
    .argument("<name>", "as `machine list` shows it")
    .option("--json", "print JSON")
    .action(async (name, options) => (await import("../machine")).runMachineRemove(name, options));

  program
    .command("demo")
    .description("Serve a simulated team from a throwaway store. It touches none of your data or agents.")
    .option("--port <number>", "0 picks a free one (default: 4748, or a free one if that is taken)")
    .option("--speed <factor>", "play the opening story and the agents' answers faster (default: 1)")
    .action(async (options) => (await import("../demo")).runDemo(options));

  program
    .command("token")
    .description("Manage tokens. Works on the store, whether or not a server is running.")
    .command("create")
    .description("Create a token for a script. It is shown only this once.")
    .requiredOption("--role <role>", "viewer, reader, operator or admin")
    .option("--label <text>", "its name in the audit log and on its mail")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../token")).runTokenCreate(options));

  program
    .command("reset-password")
    .description("Print a one-time link with which a person chooses a new password. Works on the store.")
    .argument("[name]", "whose password (default: the only admin's)")
    .option("--json", "print JSON")
    .action(async (name, options) => (await import("../reset-password")).runResetPassword(name, options));
}
