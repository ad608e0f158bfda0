import type { Route } from "../route";
import { ACCESS_ROUTES } from "./access";
import { ACTION_ROUTES } from "./actions";
import { COLLECTOR_ROUTES } from "./collector";
import { GITHUB_ROUTES } from "./github";
import { HISTORY_ROUTES } from "./history";
import { HOOK_ROUTES } from "./hooks";
import { LANE_ROUTES, LOOP_ROUTES } from "./lanes";
import { LOADMAP_ROUTES } from "./loadmap";
import { MACHINE_ROUTES } from "./machines";
import { MAIL_ROUTES } from "./mail";
import { MEMORY_ROUTES } from "./memory";
import { MODEL_ROUTES } from "./models";
import { NEED_ROUTES } from "./needs";
import { OPERATIONS_ROUTES } from "./operations";
import { PRIVACY_ROUTES } from "./privacy";
import { RECOVERY_ROUTES } from "./recovery";
import { REVIEW_ROUTES } from "./review";
import { SEARCH_ROUTES } from "./search";
import { SEAT_ROUTES } from "./seats";
import { SOURCE_ROUTES } from "./sources";
import { TRANSCRIPT_ROUTES } from "./transcripts";
import { WAKE_REST_ROUTES } from "./wake";
import { WORK_ROUTES } from "./work";

export const ROUTES: readonly Route[] = [
  // One list per domain.
  ...ACCESS_ROUTES,
  ...SEAT_ROUTES,
  ...NEED_ROUTES,
  ...ACTION_ROUTES,
  ...HOOK_ROUTES,
  ...COLLECTOR_ROUTES,
  ...WAKE_REST_ROUTES,
  ...LANE_ROUTES,
  ...LOOP_ROUTES,
  ...MAIL_ROUTES,
  ...MEMORY_ROUTES,
  ...MODEL_ROUTES,
  ...PRIVACY_ROUTES,
  ...OPERATIONS_ROUTES,
  ...GITHUB_ROUTES,
  ...WORK_ROUTES,
  ...RECOVERY_ROUTES,
  ...LOADMAP_ROUTES,
  ...SEARCH_ROUTES,
  ...SOURCE_ROUTES,
  ...MACHINE_ROUTES,
  ...TRANSCRIPT_ROUTES,
  ...REVIEW_ROUTES,
  ...HISTORY_ROUTES,
];
