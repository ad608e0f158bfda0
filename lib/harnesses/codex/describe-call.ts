import type { Json, JsonObject } from "@/lib/core/json";
import type { FileEdit } from "@/lib/transcripts/events";
import { parseObject } from "@/lib/transcripts/lines/salvage";
import { contentText, isObject, objectOf, objectsOf, textOf } from "../fields";
import { patchedFiles, resolvePath, shellFileUse, subjectOf } from "../file-use";
import type { ToolCall } from "../reading";

type Folder = string | undefined;

const PATCH_START = "*** Begin Patch";

/** A command is a string, or a list of words that usually wraps a script: `bash -lc SCRIPT`. */
export function commandOf(command: Json | undefined): string {
  if (!Array.isArray(command)) return textOf(command);
  const words = command.map(textOf);
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? (words.at(-1) ?? "") : words.join(" ");
}

function shellCall(name: string, command: string, input: Json, folder: Folder): ToolCall {
  const { reads, writes } = shellFileUse(command, folder);
  const edits =
    writes.length > 0 && command.includes(PATCH_START) ? [{ path: null, patch: command }] : undefined;
  return { name, subject: command, input, reads, writes, edits };
}

function patchCall(writes: string[], input: Json, edits: FileEdit[]): ToolCall {
  return { name: "apply_patch", subject: writes.join(", "), input, reads: [], writes, edits };
}

/** The patch that a script spells out as one quoted string. */
function quotedPatch(script: string): FileEdit[] {
  const start = script.indexOf(`"${PATCH_START}`);
  const end = script.lastIndexOf("*** End Patch");
  const patch = start === -1 ? "" : textOf(parseObject(`{"patch":${script.slice(start, end)}"}`)?.patch);
  return patch ? [{ path: null, patch }] : [];
}

function editOfChange([path, given]: [string, Json | undefined]): FileEdit {
  const { type, content, unified_diff } = objectOf(given);
  if (type === "add") return { path, before: null, after: textOf(content) };
  return type === "delete"
    ? { path, before: textOf(content), after: "" }
    : { path, patch: textOf(unified_diff) };
}

export function describeCall(payload: JsonObject, cwd: Folder): ToolCall {
  const name = textOf(payload.name) || textOf(payload.type).replace(/_call$/, "");
  const given = payload.arguments ?? payload.input ?? payload.action ?? null;
  const input = typeof given === "string" ? (parseObject(given.trim()) ?? given) : given;
  const fields = objectOf(input);
  if (name === "apply_patch") {
    const patch = textOf(input) || textOf(fields.input);
    return patchCall(patchedFiles(patch, cwd), input, [{ path: null, patch }]);
  }

  const command = commandOf(fields.cmd ?? fields.command);
  const workdir = textOf(fields.workdir);
  if (command) return shellCall(name, command, input, workdir ? resolvePath(workdir, cwd) : cwd);
  const path = name === "read_file" ? textOf(fields.file_path) : "";
  const subject = isObject(input) ? subjectOf(input) : textOf(input);
  return { name, subject, input, reads: path ? [resolvePath(path, cwd)] : [], writes: [] };
}

const FIRST_OPERATION = /\btools\.(\w{1,200})\(/;
const COMMAND_LITERAL = /^\s{0,20}\{\s{0,20}"?cmd"?:\s{0,20}("(?:[^"\\\n]|\\.){0,4000}")\s{0,20}[,}]/;

/** A code-mode script by its first operation. `command` is that operation's, where the script spells it out. */
export function describeScript(script: string, cwd: Folder): { call: ToolCall; command: string | null } {
  const operation = FIRST_OPERATION.exec(script);
  const name = operation?.[1] ?? "exec";
  if (name === "apply_patch") {
    return {
      call: patchCall(patchedFiles(script.replaceAll("\\n", "\n"), cwd), script, quotedPatch(script)),
      command: null,
    };
  }
  const rest = operation ? script.slice(operation.index + operation[0].length) : "";
  const command = textOf(parseObject(`{"cmd":${COMMAND_LITERAL.exec(rest)?.[1] ?? null}}`)?.cmd);
  if (!command)
    return { call: { name, subject: script, input: script, reads: [], writes: [] }, command: null };
  const workdir = /workdir"?: ?"([^"\\]{1,1000})"/.exec(rest)?.[1];
  return { call: shellCall(name, command, script, workdir ? resolvePath(workdir, cwd) : cwd), command };
}

/** An operation that the harness logged as an item. Null for items of other kinds. */
export function describeItem(item: JsonObject, cwd: Folder): { call: ToolCall; output: string } | null {
  if (item.type === "CommandExecution") {
    const command = commandOf(item.command);
    const folder = textOf(item.cwd).replace(/^file:\/\//, "") || cwd;
    const exit =
      typeof item.exit_code === "number" && item.exit_code !== 0 ? `Exit code ${item.exit_code}\n` : "";
    return {
      call: shellCall("exec_command", command, { cmd: command }, folder),
      output: exit + textOf(item.aggregated_output),
    };
  }
  if (item.type === "FileChange") {
    const changes = objectOf(item.changes);
    const writes = Object.entries(changes)
      .filter(([, change]) => objectOf(change).type !== "delete")
      .map(([path, change]) => resolvePath(textOf(objectOf(change).move_path) || path, cwd));
    return {
      call: patchCall(writes, changes, Object.entries(changes).map(editOfChange)),
      output: textOf(item.stdout) + textOf(item.stderr),
    };
  }
  if (item.type !== "McpToolCall" && item.type !== "CollabAgentToolCall" && item.type !== "DynamicToolCall")
    return null;
  const input = objectOf(item.arguments);
  const name = item.server ? `mcp__${textOf(item.server)}__${textOf(item.tool)}` : textOf(item.tool);
  const output =
    contentText(objectOf(item.result).content ?? objectsOf(item.content_items)) ||
    textOf(objectOf(item.error).message);
  return { call: { name, subject: subjectOf(input), input, reads: [], writes: [] }, output };
}
