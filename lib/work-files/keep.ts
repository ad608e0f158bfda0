import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { writePrivateFile } from "@/lib/core/home";
import { log } from "@/lib/core/log";
import type { Duty } from "@/lib/link/duty";
import type { Asked, Machine } from "@/lib/link/link";
import { workFilePath } from "./paths";

const OUR_NAME = /^[0-9a-f-]{36}\.md/;

type Done = Asked<"work-files-done">["done"][number];

const folderOf = ({ home }: Machine): string => join(home, "work");

function bringUpToDate(folder: string, messageId: string, text: string | null): Done {
  const path = workFilePath(folder, messageId);
  try {
    if (text !== null) writePrivateFile(path, text);
    else if (existsSync(path)) rmSync(path);
    return { messageId, result: text === null ? "removed" : "written" };
  } catch (error) {
    log.warn({ err: error, path }, "cannot write or remove a work file");
    return { messageId, result: "failed" };
  }
}

/** Writes and removes what is due on this machine. Returns how long it is until more may be. */
export async function tendWorkFiles(machine: Machine): Promise<number> {
  const folder = folderOf(machine);
  const { due, restMs } = await machine.link.call("work-files", {});
  if (due.length === 0) return restMs;
  const done = due.map(({ messageId, text }) => bringUpToDate(folder, messageId, text));
  await machine.link.call("work-files-done", { folder, done });
  // What was just done has moved the times.
  return 0;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => OUR_NAME.test(name));
  } catch {
    // Not made yet. Any other fault shows when a file is written.
    return [];
  }
}

/** Since the last run the folder may have been emptied or moved, or the database replaced. */
async function takeStock(machine: Machine): Promise<void> {
  const folder = folderOf(machine);
  const { strays } = await machine.link.call("work-folder", { folder, names: namesIn(folder) });
  for (const name of strays) rmSync(join(folder, basename(name)), { force: true });
}

export function keepingWorkFiles(machine: Machine): Duty {
  let stocked = false;
  return {
    what: "keep work files",
    on: ["mail"],
    async run() {
      if (!stocked) await takeStock(machine);
      stocked = true;
      return tendWorkFiles(machine);
    },
    finish: () => machine.link.call("work-folder", { folder: null, names: [] }).then(() => {}),
  };
}
