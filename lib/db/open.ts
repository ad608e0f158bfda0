import { setFlagsFromString } from "node:v8";
import { isWatchbillError, messageOf, WatchbillError } from "@/lib/core/errors";
import { describeLocation, type Location } from "./location";
import type { Store } from "./types";

/**
 * Prisma compiles queries in WebAssembly, and each only once. V8 would soon spend a second optimising that code,
 * which is half of a short command's work. With this budget it does so only for what stays busy.
 */
const PATIENT_OPTIMISER = "--wasm-tiering-budget=2000000000";
/** Where memory is plenty, V8 lets the heap grow to four times what is in use before it collects. */
const MODEST_HEAP = "--heap-growing-percent=100";

/** Opens the database and brings it up to date. `applied` names the migrations that this took. */
export async function openStore(location: Location): Promise<{ store: Store; applied: string[] }> {
  setFlagsFromString(PATIENT_OPTIMISER);
  setFlagsFromString(MODEST_HEAP);
  try {
    if (location.dialect === "postgres") return await (await import("./postgres")).openPostgres(location.url);
    return (await import("./sqlite")).openSqlite(location.file);
  } catch (error) {
    if (isWatchbillError(error)) throw error;
    throw new WatchbillError(
      "unavailable",
      `Cannot open ${describeLocation(location)}: ${messageOf(error)}. Check WATCHBILL_DATABASE_URL and WATCHBILL_HOME.`,
      { cause: error },
    );
  }
}
