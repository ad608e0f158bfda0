import { z } from "zod";
import { clip, oneLine } from "@/lib/core/text";

export const MAX_ERRORS = 20;
export const MAX_ERROR_LENGTH = 500;

const count = z.int().min(0);
const line = (max: number): z.ZodString => z.string().overwrite((text) => clip(oneLine(text), max));

/** What a heartbeat says. Fields that it does not know are ignored, so that a newer collector works with an older server. */
export const reportSchema = z.object({
  version: line(40),
  platform: line(80),
  backlog: count,
  spooled: z.object({ batches: count, bytes: count }),
  /** A span, so that it holds whatever the machine's clock says. Null where it is not measured. */
  lagMs: count.nullable(),
  errors: z.array(line(MAX_ERROR_LENGTH)).max(MAX_ERRORS),
});
export type Report = z.infer<typeof reportSchema>;

export function thisPlatform(): string {
  return `${process.platform} ${process.arch}, Node ${process.versions.node}`;
}
