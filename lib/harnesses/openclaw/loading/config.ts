import { dirname, resolve } from "node:path";
import JSON5 from "json5";
import type { Json, JsonObject } from "@/lib/core/json";
import type { Survey } from "@/lib/loadmap/survey";
import { textsOf } from "@/lib/loadmap/text/front-matter";
import { isObject, objectOf } from "../../fields";
import { configFile, INCLUDE } from "../config-file";

/** It also ends a cycle. */
const MAX_FILES = 50;
const MAX_DEPTH = 20;

function merged(under: JsonObject, over: JsonObject): JsonObject {
  const both = Object.entries(over).map(([key, value]): [string, Json] => {
    const before = under[key];
    if (Array.isArray(before) && Array.isArray(value)) return [key, [...before, ...value]];
    return [key, isObject(before) && isObject(value) ? merged(before, value) : (value ?? null)];
  });
  return { ...under, ...Object.fromEntries(both) };
}

/** OpenClaw's settings with the files that they include. Later files win, and the keys beside them win over all. */
export function configOf(survey: Survey): JsonObject {
  let files = 0;
  const read = (path: string, depth: number): JsonObject =>
    files++ < MAX_FILES ? expanded(survey.settings(path, JSON5.parse), path, depth) : {};

  function expanded({ [INCLUDE]: names, ...own }: JsonObject, path: string, depth: number): JsonObject {
    if (depth > MAX_DEPTH) return {};
    const entries = Object.entries(own).map(([key, value]) => [
      key,
      isObject(value) ? expanded(value, path, depth + 1) : value,
    ]);
    const included = textsOf(names).map((name) => read(resolve(dirname(path), name), depth + 1));
    return [...included, objectOf(Object.fromEntries(entries))].reduce(merged);
  }
  return read(configFile({ env: survey.site.env, folder: survey.home }), 0);
}
