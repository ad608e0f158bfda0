import { relative, sep } from "node:path";
import { z } from "zod";
import { storable } from "@/lib/core/text";
import type { Disk } from "@/lib/loadmap/disk";
import { isWithin, MEMORY_PREFIX } from "@/lib/loadmap/paths";
import { decode, tokensOf } from "@/lib/loadmap/text/document";
import { redactText } from "@/lib/transcripts/redact";
import { locate, objectionTo, type Places } from "./names";

/** No hook's budget holds more. */
const MAX_INJECTED = 100_000;

export const requiredFileSchema = z.object({
  name: z.string().max(300),
  path: z.string().max(5000).nullable(),
  tokens: z.int().min(0).nullable(),
  problem: z.enum(["missing", "outside", "unreadable"]).nullable(),
  /** Only on its way to the hook's answer, and only where it might fit. It is never stored. */
  text: z
    .string()
    .max(2 * MAX_INJECTED)
    .optional(),
});
export type RequiredFile = z.infer<typeof requiredFileSchema>;

export const PROBLEMS: Record<NonNullable<RequiredFile["problem"]>, string> = {
  missing: "does not exist",
  outside: "leads out of the files that a seat can require",
  unreadable: "cannot be read",
};

/** On the agent's machine, which does not rely on the server to have checked the name. */
export function examineRequired(disk: Disk, places: Places, name: string, maxText: number = 0): RequiredFile {
  const refuse = (problem: RequiredFile["problem"]): RequiredFile => ({
    name,
    path: null,
    tokens: null,
    problem,
  });
  if (objectionTo(name)) return refuse("outside");
  const place = locate(name, places);
  const found = place && disk.stat(place.path);
  if (!place || !found || found.kind === "missing" || found.kind === "dangling") return refuse("missing");

  const [folder, real] = [disk.realPath(place.folder), disk.realPath(place.path)];
  const realName =
    (name.startsWith(MEMORY_PREFIX) ? MEMORY_PREFIX : "") + relative(folder, real).replaceAll(sep, "/");
  if (!isWithin(real, folder) || objectionTo(realName)) return refuse("outside");
  if (found.kind !== "file") return refuse("unreadable");
  const fits = found.size <= Math.min(maxText, MAX_INJECTED);
  const bytes = disk.read(real, fits ? found.size : 0);
  if (!bytes) return refuse("unreadable");
  const text = fits && maxText > 0 ? storable(redactText(decode(bytes).text)).trim() : undefined;
  return {
    name,
    path: place.path,
    tokens: tokensOf(found.size),
    problem: null,
    ...(text !== undefined && { text }),
  };
}
