import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { locateCheckout } from "@/lib/collector/checkout";
import { WatchbillError } from "@/lib/core/errors";
import { addSeat } from "@/lib/seats/add";
import { moveSession } from "@/lib/sessions/move";
import { withStore } from "./with-store";

interface SeatOptions {
  harness: string;
  dir?: string;
  repo?: string;
  json?: boolean;
}

async function placeOf(given: string): Promise<{ dir: string; mainDir?: string; remoteUrl?: string }> {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
    throw new WatchbillError(
      "invalid_input",
      `--dir: ${resolve(given)} is not a folder. Name the agent's checkout.`,
    );
  }
  const dir = realpathSync.native(given);
  const checkout = await locateCheckout(dir);
  return checkout
    ? { dir: checkout.root, mainDir: checkout.mainDir, remoteUrl: checkout.remoteUrl ?? undefined }
    : { dir };
}

export async function runSeatAdd(name: string, { harness, dir, repo, json }: SeatOptions): Promise<void> {
  const place = dir === undefined ? {} : await placeOf(dir);
  const seat = await withStore((ctx) => addSeat(ctx, { name, harness, repo, ...place }));
  if (json) return console.log(JSON.stringify(seat, null, 2));

  console.log(
    seat.renamedFrom
      ? `Renamed this checkout's seat ${seat.renamedFrom} to ${seat.name}.`
      : `Added the seat ${seat.name}.`,
  );
  if (seat.sharesCheckoutWith)
    console.log(`This checkout's transcripts still go to ${seat.sharesCheckoutWith}.`);
  console.log(`Its token, shown only this once:\n\n  ${seat.token}\n`);
  console.log("The agent sends it to /api/mcp as `Authorization: Bearer TOKEN`.");
}

export async function runSeatMove(id: string, seat: string, { json }: { json?: boolean }): Promise<void> {
  const session = await withStore((ctx) => moveSession(ctx, { id, seat }));
  console.log(json ? JSON.stringify(session, null, 2) : `The session is now ${session.seat.name}'s.`);
}
