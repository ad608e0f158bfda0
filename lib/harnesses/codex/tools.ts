import type { JsonObject } from "@/lib/core/json";
import type { ToolOutcome } from "@/lib/transcripts/events";
import { picturesOf, textOf } from "../fields";
import { fingerprint } from "../seen-ids";
import { commandOf, describeCall, describeItem, describeScript } from "./describe-call";
import { readCallOutput } from "./outcome";
import type { CodexReading, Script } from "./state";

const MAX_OPEN = 32;

function remember<T>(list: T[], entry: T): void {
  if (list.push(entry) > MAX_OPEN) list.shift();
}

export function readCall(reading: CodexReading, payload: JsonObject): void {
  const callId = textOf(payload.call_id);
  const { cwd } = reading.environment;
  if (payload.type !== "custom_tool_call" || payload.name !== "exec") {
    reading.call(callId, describeCall(payload, cwd));
    return;
  }
  // Operations are logged only once they end. Emitting the first one now shows what a busy agent is doing.
  const { call, command } = describeScript(textOf(payload.input), cwd);
  if (!reading.call(callId, call)) return;
  const commandPrint = command === null ? null : fingerprint(command);
  remember(reading.state.scripts, { callId, commandPrint, answered: false, lastFailed: false });
}

/** A patch that does not apply leaves no item, so a script that dies after other work has one more failed call. */
function readScriptFailure(reading: CodexReading, script: Script, text: string): void {
  const isPatch = text.includes("\napply_patch verification failed");
  if (script.lastFailed && !isPatch) return;
  const callId = `${script.callId}:error`;
  reading.call(callId, {
    name: isPatch ? "apply_patch" : "exec",
    subject: "",
    input: null,
    reads: [],
    writes: [],
  });
  reading.result(callId, "failed", text);
}

export function readOutput(reading: CodexReading, payload: JsonObject): void {
  const { state } = reading;
  const callId = textOf(payload.call_id);
  const { outcome, text } = readCallOutput(payload.output);
  const script = state.scripts.find((open) => open.callId === callId);
  if (script) state.scripts.splice(state.scripts.indexOf(script), 1);
  if (!script?.answered)
    reading.result(callId, outcome ?? (state.failedItems.includes(callId) ? "failed" : "ok"), text, {
      pictures: picturesOf(payload.output),
    });
  else if (outcome === "failed") readScriptFailure(reading, script, text);
}

function outcomeOfItem(item: JsonObject): ToolOutcome {
  if (item.status === "declined") return "refused";
  return item.status === "failed" ? "failed" : "ok";
}

/** An item is either the echo of a classic call, under its id, or one operation of a code-mode script. */
export function readOperation(reading: CodexReading, item: JsonObject): void {
  const { state } = reading;
  const id = textOf(item.id);
  const described = describeItem(item, reading.environment.cwd);
  if (!described) return;
  const outcome = outcomeOfItem(item);
  if (item.source === "user_shell") {
    reading.notice("command", `! ${described.call.subject}\n${described.output}`);
  } else if (reading.hasCall(id)) {
    if (outcome !== "ok") remember(state.failedItems, id);
  } else {
    const print = fingerprint(commandOf(item.command));
    const waiting = state.scripts.find(
      (script) => !script.answered && (script.commandPrint ?? print) === print,
    );
    const script = waiting ?? state.scripts.at(-1);
    if (script) script.lastFailed = outcome !== "ok";
    if (waiting) waiting.answered = true;
    else reading.call(id, described.call);
    reading.result(waiting?.callId ?? id, outcome, described.output);
  }
}
