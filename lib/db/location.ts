import { join, resolve } from "node:path";
import { WatchbillError } from "@/lib/core/errors";

export type Location = { dialect: "sqlite"; file: string } | { dialect: "postgres"; url: string };

export function locateDatabase(setting: string | undefined, home: string): Location {
  if (!setting) return { dialect: "sqlite", file: join(home, "watchbill.db") };
  if (/^postgres(ql)?:\/\//i.test(setting)) return { dialect: "postgres", url: setting };
  if (/^(?!file:)[a-z][a-z0-9+]+:/i.test(setting)) {
    throw new WatchbillError(
      "invalid_input",
      "WATCHBILL_DATABASE_URL must be a postgres:// URL or file:PATH. Unset it to use SQLite in WATCHBILL_HOME.",
    );
  }
  return { dialect: "sqlite", file: resolve(setting.replace(/^file:(\/\/)?/i, "")) };
}

/** Safe to print: it leaves out the password. */
export function describeLocation(location: Location): string {
  if (location.dialect === "sqlite") return `SQLite at ${location.file}`;
  const url = URL.parse(location.url);
  return url ? `PostgreSQL at ${url.host}${url.pathname}` : "PostgreSQL";
}
