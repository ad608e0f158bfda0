import pino from "pino";
import { describeError } from "./log-errors";
import { repeatsOutage } from "./log-repeats";
import { currentRequestId } from "./request-id";

const LEVELS = [...Object.keys(pino.levels.values), "silent"];
const wanted = process.env.WATCHBILL_LOG_LEVEL?.trim().toLowerCase() || "warn";

/** JSON lines on standard error, which leaves standard output to commands and to stdio MCP. */
export const log = pino(
  {
    level: LEVELS.includes(wanted) ? wanted : "warn",
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ requestId: currentRequestId() }),
    serializers: { err: (error) => describeError(error) },
    hooks: {
      logMethod(line, write) {
        if (!repeatsOutage(line[0])) write.apply(this, line);
      },
    },
  },
  process.stderr,
);

if (!LEVELS.includes(wanted))
  log.warn("WATCHBILL_LOG_LEVEL must be debug, info, warn, error or silent. Using warn.");
