import { readCredentials } from "@/lib/client/credentials";
import { oneLine, plural } from "@/lib/core/text";
import { createCode } from "@/lib/machines/codes";
import { listMachines } from "@/lib/machines/list";
import { removeMachine } from "@/lib/machines/remove";
import type { MachineView } from "@/lib/machines/views";
import {
  collectCommand,
  describeOffset,
  describeSpan,
  replacementWarning,
  STATE_WORDS,
} from "@/lib/machines/wording";
import { isLoopback, readServerSettings } from "@/lib/server/settings";
import { table } from "./table";
import { withStore } from "./with-store";

/** Null where all that is known of this server is an address that no other machine can reach. */
function addressForOthers(): string | null {
  const address =
    readServerSettings(process.env, {}).publicUrl ?? URL.parse(readCredentials(process.env)?.url ?? "");
  return address && !isLoopback(address.hostname) ? address.origin : null;
}

export async function runMachineAdd(name: string, { json }: { json?: boolean }): Promise<void> {
  const address = addressForOthers();
  const made = await withStore((ctx) => createCode(ctx, { name }));
  if (json) return console.log(JSON.stringify(made));
  const where = address ? "" : ", with this server's address for URL";
  console.log(
    `Within an hour, run this on ${made.name}${where}:\n\n  ${collectCommand(address ?? "URL", made.code)}`,
  );
  if (made.replaces) console.log(`\n${replacementWarning(name)}`);
}

function rowOf(machine: MachineView): string[] {
  const {
    name,
    role,
    state,
    version,
    versionDiffers,
    heardAt,
    lagMs,
    backlog,
    spooled,
    clockOffsetMs,
    seats,
  } = machine;
  return [
    role === "server" ? `${name} (server)` : name,
    STATE_WORDS[state].toLowerCase(),
    `${version ?? "-"}${versionDiffers ? " (differs)" : ""}`,
    heardAt ? `${describeSpan(Math.max(0, Date.now() - Date.parse(heardAt)))} ago` : "-",
    lagMs === null ? "-" : lagMs === 0 ? "none" : describeSpan(lagMs),
    String(backlog ?? "-"),
    String(spooled?.batches ?? "-"),
    clockOffsetMs === 0 ? (heardAt ? "right" : "-") : describeOffset(clockOffsetMs),
    String(seats.length),
  ];
}

export async function runMachineList({ json }: { json?: boolean }): Promise<void> {
  const list = await withStore((ctx) => listMachines(ctx, {}));
  if (json) return console.log(JSON.stringify(list, null, 2));
  const head = ["MACHINE", "STATE", "VERSION", "HEARD", "LAG", "BACKLOG", "SPOOLED", "CLOCK", "SEATS"];
  console.log(table([head, ...list.machines.map(rowOf)]));
  const errors = list.machines.flatMap(({ name, errors }) =>
    (errors ?? []).map((error) => oneLine(`${name}: ${error}`)),
  );
  if (errors.length > 0) console.log(`\n${errors.join("\n")}`);
}

export async function runMachineRemove(name: string, { json }: { json?: boolean }): Promise<void> {
  const removed = await withStore((ctx) => removeMachine(ctx, { name }));
  const text = `Removed ${name}, and revoked ${plural(removed.revokedTokens, "token")}. Its seats and their history stay.`;
  console.log(json ? JSON.stringify(removed) : text);
}
