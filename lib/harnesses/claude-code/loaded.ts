import type { JsonObject } from "@/lib/core/json";
import type { Loaded } from "@/lib/transcripts/events";
import { contentText, objectOf, objectsOf, textOf } from "../fields";
import type { ClaudeReading } from "./state";

/** The first version seen to record each context's instruction files, just before its `session_context`. */
const LISTS_FROM = "2.1.358";
const SKILL = /^Base directory for this skill: (.+)/;
const NESTED_AGENTS_FILE = /^Contents of (.+AGENTS\.md):\n/;

function skillsIn(texts: readonly string[]): Loaded {
  const folders = texts.flatMap((text) => SKILL.exec(text)?.[1] ?? []);
  return {
    paths: folders.map((folder) => `${folder}${folder.includes("\\") ? "\\" : "/"}SKILL.md`),
    skill: true,
  };
}

function loadedBy(record: JsonObject): Loaded | null {
  if (record.isMeta === true && record.type === "user")
    return skillsIn([contentText(objectOf(record.message).content)]);
  const attachment = objectOf(record.attachment);
  switch (attachment.type) {
    case "instructions":
      return { paths: objectsOf(attachment.files).map(({ path }) => textOf(path)) };
    case "session_context":
      return { complete: textOf(record.version).localeCompare(LISTS_FROM, "en", { numeric: true }) >= 0 };
    case "nested_memory":
      return { paths: [textOf(attachment.path)] };
    case "invoked_skills":
      return skillsIn(
        objectsOf(attachment.skills)
          .map(({ content }) => textOf(content))
          .reverse(),
      );
    case "hook_additional_context":
      return {
        paths: [attachment.content]
          .flat()
          .flatMap((text) => NESTED_AGENTS_FILE.exec(textOf(text))?.[1] ?? []),
      };
    default:
      return null;
  }
}

/** Notes the instruction files and skills that a record puts before the model. */
export function readLoaded(reading: ClaudeReading, record: JsonObject): void {
  const loaded = loadedBy(record);
  if (loaded?.complete || loaded?.paths?.length) reading.emit({ kind: "environment", loaded });
}
