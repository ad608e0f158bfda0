import { WatchbillError } from "@/lib/core/errors";
import { describeLocation, type Location } from "../location";

export function nothingToBackUp(location: Location): WatchbillError {
  return new WatchbillError(
    "not_found",
    `There is no Watchbill database in ${describeLocation(location)}. Run this where the server does, with its WATCHBILL_HOME and WATCHBILL_DATABASE_URL.`,
  );
}

export function inUse(location: Location): WatchbillError {
  return new WatchbillError(
    "conflict",
    `${describeLocation(location)} is in use, and nothing was changed. Stop every Watchbill server, and any other program that has it open.`,
  );
}

export function wouldOverwrite(location: Location, state: string = "already holds data"): WatchbillError {
  return new WatchbillError(
    "conflict",
    `${describeLocation(location)} ${state}, and nothing was changed. Add --force to replace it; a copy of it is kept.`,
  );
}
