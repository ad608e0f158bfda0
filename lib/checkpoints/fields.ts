import { z } from "zod";
import { oneLine } from "@/lib/core/text";

const MAX_PART_LENGTH = 16_000;
export const MAX_FILES = 200;
export const MAX_PATH_LENGTH = 500;

function part(missing: string): z.ZodString {
  return z
    .string({ error: (issue) => (issue.input === undefined ? missing : undefined) })
    .trim()
    .min(1, missing)
    .max(MAX_PART_LENGTH, `At most ${MAX_PART_LENGTH.toLocaleString("en-US")} characters.`);
}

const NO_FILES = "List at least one file.";

const filesSchema = z
  .array(z.string().max(MAX_PATH_LENGTH, `A path has at most ${MAX_PATH_LENGTH} characters.`), {
    error: (issue) => (issue.input === undefined ? NO_FILES : undefined),
  })
  .overwrite((files) => [...new Set(files.map(oneLine))].filter(Boolean))
  .max(MAX_FILES, `At most ${MAX_FILES} files.`);

/** What an agent saves. It may not have touched a file yet. */
export const checkpointFields = {
  completedWork: part("Say what has been done."),
  remainingTasks: part("Say what is left to do."),
  keyContext: part("Give the context that the next agent needs."),
  files: filesSchema,
  blockers: z.string().trim().max(MAX_PART_LENGTH).default(""),
};

/** Another agent starts from this alone, so it must be whole. The form checks with the same schema. */
export const completeCheckpointSchema = z.strictObject({
  ...checkpointFields,
  files: filesSchema.min(1, NO_FILES),
});
