import { degradedBrief } from "./degraded-brief";
import { keepSnapshot } from "./keep-snapshot";
import { reading } from "./reading";
import { survey } from "./survey";
import { upload } from "./upload";

/** The hook's slow work. It needs git, the format readers and zod, so it is a bundle of its own. */
export const ERRANDS = { degradedBrief, keepSnapshot, reading, survey, upload };
export type Errands = typeof ERRANDS;
