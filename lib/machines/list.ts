import { z } from "zod";
import { hasRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { VERSION } from "@/lib/core/version";
import { fromJson } from "@/lib/db/json";
import type { Machine } from "@/lib/db/types";
import { ON_ROSTER } from "@/lib/seats/entries";
import { spellsOf } from "./clock/measure";
import { isServing } from "./names";
import type { Report } from "./report";
import { isSilent } from "./silence";
import { type MachineView, machineListSchema, machineViewSchema } from "./views";

function stateOf(machine: Machine | undefined, role: MachineView["role"], now: Date): MachineView["state"] {
  if (role === "hooks") return "unmonitored";
  if (!machine?.heardAt) return "expected";
  return isSilent(machine, now) ? "silent" : "reporting";
}

function present(
  ctx: Context,
  name: string,
  machine: Machine | undefined,
  seats: string[],
  watching: number,
): MachineView {
  const role = name === ctx.host ? "server" : machineViewSchema.shape.role.parse(machine?.role ?? "hooks");
  const report = fromJson<Report | null>(machine?.report ?? null);
  const errors = report?.errors ?? [];
  return {
    name,
    role,
    state: stateOf(machine, role, ctx.now()),
    platform: report?.platform ?? null,
    version: report?.version ?? null,
    versionDiffers: report !== null && report.version !== VERSION,
    heardAt: machine?.heardAt?.toISOString() ?? null,
    lagMs: report?.lagMs ?? null,
    backlog: report?.backlog ?? null,
    spooled: report?.spooled ?? null,
    watching,
    clockOffsetMs: spellsOf(machine).at(-1)?.offset ?? 0,
    errorCount: errors.length,
    errors: hasRole(ctx.caller, "reader") || ctx.caller.kind === "machine" ? errors : null,
    seats,
    removable: !isServing(ctx, name, machine),
  };
}

async function readMachines(ctx: Context): Promise<MachineView[]> {
  const db = ctx.store.read;
  const [rows, tokens, seats, folders] = await Promise.all([
    db.machine.findMany(),
    db.token.findMany({ where: { kind: "machine", revokedAt: null }, select: { host: true } }),
    db.seat.findMany({ where: ON_ROSTER, select: { name: true, host: true }, orderBy: { name: "asc" } }),
    db.watchedFolder.findMany({ select: { host: true } }),
  ]);
  const names = new Set([ctx.host, ...[...rows, ...tokens].flatMap(({ host }) => host ?? [])]);
  const machines = [...names].map((name) =>
    present(
      ctx,
      name,
      rows.find(({ host }) => host === name),
      seats.flatMap((seat) => (seat.host === name ? seat.name : [])),
      folders.filter(({ host }) => host === name).length,
    ),
  );
  const serves = ({ role }: MachineView): number => Number(role === "server");
  return machines.sort((a, b) => serves(b) - serves(a) || a.name.localeCompare(b.name, "en"));
}

export const listMachines = defineOperation({
  name: "machines.list",
  summary:
    "The servers, then the machines that hold a token, each with its last heartbeat and seats. A machine sees itself.",
  allow: ["viewer", "machine"],
  input: z.strictObject({}),
  output: machineListSchema,
  async run(ctx) {
    const { caller } = ctx;
    const machines = (await readMachines(ctx)).filter(
      ({ name }) => caller.kind !== "machine" || name === caller.host,
    );
    return { machines, version: VERSION };
  },
});
