import { parse } from "yaml";
import type { Json, JsonObject } from "@/lib/core/json";
import { objectOf } from "@/lib/harnesses/fields";

export interface FrontMatter {
  fields: JsonObject;
  /** Where the body starts. 0 without front matter. */
  end: number;
  broken: boolean;
}

const BLOCK = /^\uFEFF?---[ \t]*\r?\n((?:[^\n]*\n){0,500}?)---[ \t]*(?:\r?\n|$)/;
/** A value that YAML would take for something else, such as a glob or a sentence with a colon. */
const BARE_VALUE = /^([\w-]+):[ \t]+([^"'|>\s][^\r\n]*)/gm;

export function parseYaml(text: string): JsonObject | null {
  try {
    return objectOf(parse(text, { logLevel: "error", uniqueKeys: false }) as Json);
  } catch {
    return null;
  }
}

export function frontMatterOf(text: string): FrontMatter {
  const [block, yaml = ""] = BLOCK.exec(text) ?? [];
  if (!block) return { fields: {}, end: 0, broken: false };
  const quoted = (): string =>
    yaml.replace(BARE_VALUE, (_, key, value) => `${key}: ${JSON.stringify(value.trim())}`);
  const fields = parseYaml(yaml) ?? parseYaml(quoted());
  return { fields: fields ?? {}, end: block.length, broken: fields === null };
}

/** A setting that is one text or a list of them. */
export function textsOf(value: Json | undefined): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}
