import type { Command } from "commander";

export function addTeamCommands(program: Command): void {
  program.commandsGroup("The team:");

  program
    .command("status")
    .description("List the seats, those that need attention first. Needs a running server.")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../status")).runStatus(options));

  program
    .command("recover")
    .description("Run a seat's six checks, print the ledger and queue the brief. Needs a running server.")
    .argument("<seat>", "its name or id")
    .option("--session <id>", "one of its sessions, instead of the one on the roster")
    .option("--brief", "print the brief instead of the ledger")
    .option("--json", "print JSON")
    .action(async (seat, options) => (await import("../recover")).runRecover(seat, options));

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
    .action(async (kind, seat, options) => (await import("../action")).runAction(kind, seat, options));

  program
    .command("cancel")
    .description("Cancel an action that has not finished. Needs a running server.")
    .argument("<id>", "as `action` printed it")
    .option("--json", "print JSON")
    .action(async (id, options) => (await import("../action")).runCancel(id, options));

  const wakes = program.command("wakes").description("See, pause and resume wakes. Needs a running server.");

  wakes
    .command("status", { isDefault: true })
    .showHelpAfterError("Expected status, pause or resume.")
    .description("List each seat's wake state, route, last delivery and reason.")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../wakes")).runWakesStatus(options));

  wakes
    .command("pause")
    .description("Wake no agent. Mail and actions wait for each agent's next turn.")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../wakes")).runWakesPause(true, options));

  wakes
    .command("resume")
    .description("Wake agents again, for what has waited too.")
    .option("--json", "print JSON")
    .action(async (options) => (await import("../wakes")).runWakesPause(false, options));

  program
    .command("verdict")
    .description("Tell a loop whether to go on with its agent. Needs a running server.")
    .argument("[seat]", "its name or id (default: WATCHBILL_SEAT, or the seat of this checkout)")
    .option("--session <id>", "instead of the session that was active last")
    .option("--json", "print JSON")
    .addHelpText("after", "\nExit codes: 0 go on, 20 finish and hand over, 30 stop, 40 unknown, 1 an error.")
    .action(async (seat, options) => (await import("../verdict")).runVerdict(seat, options));

  const seats = program
    .command("seat")
    .description("Manage seats. Works on the store, with or without a running server.");

  seats
    .command("move")
    .description("Move a session to a seat, as when two agents share a checkout.")
    .argument("<session>", "the harness's id for it")
    .argument("<seat>", "a seat of the same machine and harness")
    .option("--json", "print JSON")
    .action(async (session, seat, options) => (await import("../seat")).runSeatMove(session, seat, options));

  seats
    .command("add")
    .description("Add a seat and print its token.")
    .argument("<name>", "letters, digits, dots, dashes and underscores")
    .requiredOption("--harness <harness>", "claude-code, codex, gemini, openclaw, or another agent's name")
    .option("--dir <folder>", "its checkout, whose transcripts then go to this seat")
    .option("--repo <owner/name>", "its GitHub repository, if the checkout's remote does not say")
    .option("--json", "print JSON")
    .action(async (name, options) => (await import("../seat")).runSeatAdd(name, options));
}
