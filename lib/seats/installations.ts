import { z } from "zod";
import { recordAudit } from "@/lib/audit/record";
import { recordChange } from "@/lib/changes/record";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { reassessSeat } from "@/lib/ingest/reassess";
import { hostOf } from "@/lib/ingest/sender";
import { folderSchema } from "./add";
import { harnessNameSchema } from "./harness-name";
import { checkoutNameSchema, nameCheckout } from "./name-checkout";

const inputSchema = z.strictObject({
  harness: harnessNameSchema,
  project: folderSchema.nullable().describe("The main checkout of one repository, or null for the machine."),
  installed: z.boolean(),
  seat: checkoutNameSchema
    .optional()
    .describe("Names a checkout's seat. The server opens none of its paths."),
});
export type InstallationReport = z.input<typeof inputSchema>;

/** No brief will follow these sessions' compactions, unless their hooks are heard again. */
async function disarm(
  ctx: Context,
  seat: { host: string; harness: string },
  project: string | null,
): Promise<void> {
  const session = { seat, checkoutDir: project ? { startsWith: project } : undefined };
  await ctx.store.write((tx) =>
    tx.sessionHook.updateMany({ where: { session }, data: { heardAt: new Date(0) } }),
  );
  await reassessSeat(ctx, null);
}

export const reportInstallation = defineOperation({
  name: "installations.report",
  summary: "Say that a harness's hooks were installed on the calling machine, or removed.",
  allow: ["machine"],
  input: inputSchema,
  output: z.object({ seat: z.string().nullable().describe("What became of the seat, if anything.") }),
  async run(ctx, { harness, project, installed, seat }) {
    const machine = { host: await hostOf(ctx), harness };
    const reported = await ctx.store.write(async (tx) => {
      const where = { ...machine, project: project ?? "" };
      if ((await tx.installation.count({ where: { ...where, present: installed } })) === 0) {
        // The machine's connection takes the place of its projects'.
        await tx.installation.deleteMany({ where: installed && !project ? machine : where });
        await tx.installation.create({ data: { ...where, present: installed, at: ctx.now() } });
        await recordAudit(
          tx,
          ctx,
          installed ? "hooks.connect" : "hooks.disconnect",
          harness,
          project ?? machine.host,
        );
        await recordChange(tx, ctx, "seat");
      }
      return { seat: seat ? await nameCheckout(tx, ctx, machine, seat) : null };
    });
    if (!installed) await disarm(ctx, machine, project);
    return reported;
  },
});
