import { redactTokens } from "@/lib/transcripts/redact/patterns";
import { isWatchbillError } from "./errors";
import { clip } from "./text";

const MAX_MESSAGE = 500;
const MAX_READ = 4000;
const MAX_FRAMES = 12;
const MAX_CAUSES = 4;

/** PostgreSQL quotes the names of its own objects, which are worth having. */
const QUOTED_NAME = /\b(relation|table|column|constraint|database|role|user) "(\w+)"/g;

export interface LoggedError {
  type: string;
  message: string;
  code?: string;
  /** Only the frames. */
  stack?: string;
  cause?: LoggedError;
}

/** An address keeps only its host: the rest can be a password, or a webhook's key. */
export function withoutCredentials(text: string): string {
  const hosts = text.replace(/\b([a-z][a-z\d+.-]{0,20}:\/\/)(?:\S*@)?([^\s/?#"'`]*)\S*/gi, "$1$2");
  return redactTokens(hosts).replace(/\b(Bearer|Basic) [\w.~+/=-]{8,}/g, "$1 …");
}

/** Parsers, drivers and Prisma quote the value that they failed on, which may be an agent's text. */
function withoutValues(error: Error): string {
  // Prisma prints the whole call, arguments and all, and then the reason.
  const own = error.name.startsWith("PrismaClient")
    ? (error.message.trim().split("\n").at(-1) ?? "")
    : error.message;
  return own
    .slice(0, MAX_READ)
    .replace(/^(Command failed: \S+).*/s, "$1")
    .replace(QUOTED_NAME, "$1 $2")
    .replace(/(?<!\w)["'].*/s, (quotation) =>
      error.name === "SyntaxError" ? "… is not valid" : `…${after(quotation)}`,
    )
    .split("\n", 1)
    .join("");
}

/** What follows the last closing mark, unless that is in doubt. */
function after(quotation: string): string {
  const end = quotation.lastIndexOf(quotation.charAt(0));
  const rest = quotation.slice(end + 1);
  return end > 0 && !/["'\n]/.test(rest) && quotation.length < MAX_MESSAGE ? rest : "";
}

function safeMessage(error: Error): string {
  const { issues, syscall } = error as { issues?: { code?: string; path?: unknown[] }[]; syscall?: string };
  if (Array.isArray(issues))
    return issues.map(({ code, path }) => `${code} at ${path?.join(".")}`).join(", ");
  // The system's errors quote only paths, and our own are written to be shown.
  return syscall || isWatchbillError(error) ? error.message.slice(0, MAX_READ) : withoutValues(error);
}

/** Only these fields: errors carry queries, rows, requests and programs' output in their others. */
export function describeError(thrown: unknown, depth: number = 0): LoggedError {
  if (!(thrown instanceof Error))
    return { type: typeof thrown, message: "Something other than an error was thrown." };
  const { code } = thrown as { code?: unknown };
  const frames = (thrown.stack ?? "").replace(thrown.message, "").match(/(?<=\n {4})at .*/g);
  const cause = thrown.cause ?? (thrown instanceof AggregateError ? thrown.errors[0] : undefined);
  return {
    type: thrown.name,
    message: clip(withoutCredentials(safeMessage(thrown)), MAX_MESSAGE),
    code: typeof code === "string" || typeof code === "number" ? clip(String(code), 60) : undefined,
    stack: frames?.slice(0, MAX_FRAMES).join("\n"),
    cause: cause instanceof Error && depth < MAX_CAUSES ? describeError(cause, depth + 1) : undefined,
  };
}
