import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { issueToken } from "@/lib/auth/issue-token";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import type { Seat, Tx } from "@/lib/db/types";
import { repoOfRemote, repoSchema } from "@/lib/github/refs";
import { claimSeat } from "@/lib/neo/team";
import { NEO_HARNESS } from "@/lib/neo/views";
import { ensureProject } from "@/lib/projects/ensure";
import { harnessNameSchema } from "./harness-name";
import { requireFreeName, seatNameSchema } from "./names";
import { renameSeat } from "./rename";
import { addedSeatSchema } from "./views";

export const folderSchema = z
  .string()
  .max(1000)
  .regex(/^(?:[\\/]|[a-z]:[\\/])/i, "Expected an absolute path.")
  .overwrite((path) => path.replace(/(?<=[^\\/:])[\\/]$/, ""));

const inputSchema = z.strictObject({
  name: seatNameSchema,
  harness: harnessNameSchema,
  repo: z
    .string()
    .max(1000)
    .overwrite((given) => repoOfRemote(given) ?? given)
    .pipe(repoSchema)
    .optional(),
  dir: folderSchema.optional().describe("The root of its checkout. The server does not open it."),
  mainDir: folderSchema.optional().describe("The main checkout, when dir is a worktree."),
  remoteUrl: z.string().max(1000).optional().describe("The checkout's git remote."),
});
type NewSeat = z.output<typeof inputSchema>;

async function create(tx: Tx, ctx: Context, input: NewSeat, imported: Seat | null): Promise<Seat> {
  const { name, harness, dir, repo, remoteUrl, mainDir } = input;
  const project = await ensureProject(tx, ctx, { repo, remoteUrl, root: mainDir ?? dir });
  if (imported) return claimSeat(tx, ctx, imported.id, { host: ctx.host, harness, dir }, project);
  await requireFreeName(tx, name, null);
  return tx.seat.create({
    data: { name, named: true, harness, host: ctx.host, dir, projectId: project.id, createdAt: ctx.now() },
  });
}

async function adopt(tx: Tx, ctx: Context, seat: Seat, { name, repo }: NewSeat): Promise<Seat> {
  await renameSeat(tx, ctx, seat, name);
  if (!repo) return seat;
  const project = await ensureProject(tx, ctx, { repo });
  return tx.seat.update({ where: { id: seat.id }, data: { projectId: project.id } });
}

export const addSeat = defineOperation({
  name: "seats.add",
  summary:
    "Add a seat and issue its token. A seat that the collector made for the checkout is renamed instead, and one that a Neo backup made is taken over.",
  allow: ["admin"],
  input: inputSchema,
  output: addedSeatSchema,
  run: (ctx, input) =>
    ctx.store.write(async (tx) => {
      const { name, harness, dir } = input;
      const holder = dir
        ? await tx.seat.findFirst({ where: { host: ctx.host, harness, dir }, orderBy: { createdAt: "asc" } })
        : null;
      const imported = await tx.seat.findFirst({ where: { name, harness: NEO_HARNESS } });
      const adopted = holder && !holder.named && !imported ? holder : null;
      const { id } = adopted ? await adopt(tx, ctx, adopted, input) : await create(tx, ctx, input, imported);
      await recordAudit(tx, ctx, "seats.add", name, harness);
      await recordChange(tx, ctx, "seat", id);
      const { token } = await issueToken(tx, ctx, { kind: "seat", seatId: id }, name);
      return {
        id,
        name,
        token,
        renamedFrom: adopted && adopted.name !== name ? adopted.name : null,
        sharesCheckoutWith: holder?.named ? holder.name : null,
      };
    }),
});
