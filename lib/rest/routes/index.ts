import type { Route } from "../route";
import { ACCESS_ROUTES } from "./access";
import { GITHUB_ROUTES } from "./github";
import { MAIL_ROUTES } from "./mail";
import { MEMORY_ROUTES } from "./memory";
import { RECOVERY_ROUTES } from "./recovery";

export const ROUTES: readonly Route[] = [
  // One list per domain.
  ...ACCESS_ROUTES,
  ...MAIL_ROUTES,
  ...MEMORY_ROUTES,
  ...GITHUB_ROUTES,
  ...RECOVERY_ROUTES,
];
