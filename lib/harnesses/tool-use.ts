import type { Json, JsonObject } from "@/lib/core/json";
import type { FileEdit } from "@/lib/transcripts/events";
import { objectOf, objectsOf, textOf } from "./fields";
import { patchedFiles, resolvePath, shellFileUse, subjectOf } from "./file-use";
import type { ToolCall } from "./reading";

/** What each of a harness's tools does to files, by the tool's name. */
export type ToolKinds = ReadonlyMap<string, "read" | "write" | "shell" | "patch">;

function editsOf(path: string, input: JsonObject): FileEdit[] {
  if (typeof input.content === "string") return [{ path, before: null, after: input.content }];
  return (Array.isArray(input.edits) ? objectsOf(input.edits) : [input]).map((change) => ({
    path,
    before: textOf(change.old_string ?? change.oldText),
    after: textOf(change.new_string ?? change.newText),
  }));
}

export function describeTool(
  kinds: ToolKinds,
  name: string,
  input: Json | undefined,
  cwd: string | undefined,
): ToolCall {
  const fields = objectOf(input);
  const path = textOf(fields.file_path) || textOf(fields.absolute_path) || textOf(fields.path);
  const files = path ? [resolvePath(path, cwd)] : [];
  const call = { name, subject: subjectOf(fields), input: input ?? {}, reads: [], writes: [] };
  switch (kinds.get(name)) {
    case "read":
      return { ...call, reads: files };
    case "write":
      return { ...call, writes: files, edits: editsOf(path, fields) };
    case "shell": {
      const folder = textOf(fields.workdir) || textOf(fields.dir_path) || textOf(fields.directory);
      return { ...call, ...shellFileUse(textOf(fields.command), folder ? resolvePath(folder, cwd) : cwd) };
    }
    case "patch": {
      const patch = textOf(fields.input);
      const writes = patchedFiles(patch, cwd);
      return { ...call, subject: writes.join(", ") || call.subject, writes, edits: [{ path: null, patch }] };
    }
    default:
      return call;
  }
}
