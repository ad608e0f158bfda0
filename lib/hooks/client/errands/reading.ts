import type { Env } from "@/lib/core/context";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import type { Reading, ReadingOrder } from "../../protocol";
import type { Call } from "../payload";

/** The agent waits, so the search for nested files is short. */
const MAX_FOLDERS = 10_000;

/** Never throws: the brief must not be lost over it. */
export async function reading(call: Call, env: Env, order: ReadingOrder): Promise<Reading> {
  const { harness } = call.report;
  const dir = env[HOOK_DIALECTS.get(harness)?.startFolderVariable ?? ""] ?? call.cwd;
  try {
    // Loaded only now, since most starts have no use for its parsers.
    const { readAtStart } = await import("@/lib/reading/at-start");
    return dir ? readAtStart({ dir, env, harness, maxFolders: MAX_FOLDERS }, order) : { files: [] };
  } catch {
    return { files: [] };
  }
}
