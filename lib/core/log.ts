import pino from "pino";

/** JSON lines on standard error, which leaves standard output to commands and to stdio MCP. */
export const log = pino({ level: process.env.WATCHBILL_LOG_LEVEL || "warn", base: null }, process.stderr);
