import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Runtime } from "@/lib/core/context";
import { fromJson } from "@/lib/db/json";
import { sessionFile, sessionKey } from "@/lib/hooks/client/session-files";
import type { Doomed } from "./family";

/** The folders of WATCHBILL_HOME that hold text: snapshots, conversations, work files, and what waits to be sent or read. */
const TEXT_FOLDERS = ["sessions", "seats", "work", "spool", "starts"];

/** Links are not followed. */
function filesBelow(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(/* turbopackIgnore: true */ folder, entry.name);
    return entry.isDirectory() ? filesBelow(path) : entry.isFile() ? [path] : [];
  });
}

export function textFiles({ home }: Runtime): string[] {
  return TEXT_FOLDERS.flatMap((name) => filesBelow(join(/* turbopackIgnore: true */ home, name)));
}

export async function filesOfSession(ctx: Runtime, { id, harness, externalId }: Doomed): Promise<string[]> {
  const name = { harness, sessionId: externalId };
  const conversation = await ctx.store.read.conversation.findUnique({ where: { sessionId: id } });
  const spooled = filesBelow(join(/* turbopackIgnore: true */ ctx.home, "spool"));
  return [
    ...filesBelow(dirname(sessionFile(ctx.env, name, "RECENT.md"))),
    ...spooled.filter((path) => basename(path).startsWith(`${sessionKey(name)}.`)),
    ...fromJson<string[]>(conversation?.paths ?? []).filter((path) => existsSync(path)),
  ];
}
