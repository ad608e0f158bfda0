import pino from "pino";
import { repeatsOutage } from "./log-repeats";

/** JSON lines on standard error, which leaves standard output to commands and to stdio MCP. */
export const log = pino(
  {
    level: process.env.WATCHBILL_LOG_LEVEL || "warn",
    base: null,
    hooks: {
      logMethod(line, write) {
        if (!repeatsOutage(line[0])) write.apply(this, line);
      },
    },
  },
  process.stderr,
);
