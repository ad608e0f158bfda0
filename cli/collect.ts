import { resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { isInTheClear } from "@/lib/client/connection";
import { type Enrolment, readEnrolment } from "@/lib/client/enrolment";
import { statOf } from "@/lib/collector/files";
import { type HarnessHome, harnessHomes } from "@/lib/collector/homes";
import { requireWatchable } from "@/lib/collector/watchable";
import { messageOf } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { VERSION } from "@/lib/core/version";
import { keepCollecting, type Witness } from "@/lib/machines/client/collecting";
import { chooseServer, type Invitation, join } from "@/lib/machines/client/join";

const STOP_PATIENCE_MS = 4000;
const IN_THE_CLEAR =
  "is plain HTTP, so the token and transcripts cross the network unencrypted. Put an HTTPS proxy in front of the server.";
const NOTHING_WATCHED =
  "No folder is watched yet. Start again with --watch FOLDER, or have an admin switch one on under Settings, Sources.";
const { env } = process;

function say(remark: string): void {
  console.error(`watchbill: ${oneLine(remark)}`);
}

/** Finding them lists and reads nothing. */
function presentHomes(): HarnessHome[] {
  return harnessHomes(env).filter(({ path }) => statOf(path)?.isDirectory());
}

async function askWhatToWatch(): Promise<string[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  terminal.on("SIGINT", () => process.exit(0));
  const chosen: string[] = [];
  try {
    for (const { harness, path } of presentHomes()) {
      const answer = await terminal.question(
        `Upload ${harness.label}'s transcripts in ${path}, earlier ones too? [y/N] `,
      );
      if (/^y/i.test(answer.trim())) chosen.push(path);
    }
    return chosen;
  } finally {
    terminal.close();
  }
}

function banner({ url, host }: Enrolment, given: readonly string[], known: readonly string[] | null): string {
  const watched = [...new Set([...given, ...(known ?? [])])];
  const unread = known ? presentHomes().filter(({ path }) => !watched.includes(path)) : [];
  return [
    `Watchbill ${VERSION} is collecting as ${oneLine(host)} for ${url}`,
    ...watched.map((folder) => `  Watching  ${oneLine(folder)}`),
    ...unread.map(({ harness, path }) => `  Not read  ${path} (${harness.label})`),
    ...(known && watched.length === 0 ? [`\n${NOTHING_WATCHED}`] : []),
    "\nPress Ctrl+C to stop.",
  ].join("\n");
}

export async function runCollect(flags: Invitation & { watch?: string[] }): Promise<void> {
  const url = chooseServer(env, flags);
  requireWatchable(flags.watch ?? []);
  if (isInTheClear(url)) say(`${url} ${IN_THE_CLEAR}`);
  const asks = !flags.watch && !readEnrolment(env) && process.stdin.isTTY && process.stdout.isTTY;
  const enrolment = await join(env, url, flags);
  const watch = asks ? await askWhatToWatch() : (flags.watch ?? []).map((folder) => resolve(folder));

  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
    // What has not been sent is on disk, so cutting the stop short loses nothing.
    setTimeout(() => process.exit(0), STOP_PATIENCE_MS);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const witness: Witness = { say, running: (known) => console.log(banner(enrolment, watch, known)) };
  await keepCollecting(env, { ...enrolment, watch }, witness, stopping.signal).catch((error: unknown) => {
    say(messageOf(error));
    process.exit(1);
  });
  process.exit(0);
}
