import type { Route } from "../route";
import { ACCESS_ROUTES } from "./access";
import { ACTION_ROUTES } from "./actions";
import { GITHUB_ROUTES } from "./github";
import { HOOK_ROUTES } from "./hooks";
import { MAIL_ROUTES } from "./mail";
import { MEMORY_ROUTES } from "./memory";
import { RECOVERY_ROUTES } from "./recovery";
import { SEAT_ROUTES } from "./seats";
import { SOURCE_ROUTES } from "./sources";
import { TRANSCRIPT_ROUTES } from "./transcripts";

export const ROUTES: readonly Route[] = [
  // One list per domain.
  ...ACCESS_ROUTES,
  ...SEAT_ROUTES,
  ...ACTION_ROUTES,
  ...HOOK_ROUTES,
  ...MAIL_ROUTES,
  ...MEMORY_ROUTES,
  ...GITHUB_ROUTES,
  ...RECOVERY_ROUTES,
  ...SOURCE_ROUTES,
  ...TRANSCRIPT_ROUTES,
];
