import type { ImportProgress } from "@/lib/collector/import";
import { oneLine, plural } from "@/lib/core/text";

const CLEAR_LINE = "\r\u001b[K";
const LIVE_EVERY_MS = 100;
const LOGGED_EVERY_MS = 5000;

type Terminal = Pick<NodeJS.WriteStream, "isTTY" | "columns"> & { write(text: string): unknown };

export interface Meter {
  show(progress: ImportProgress): void;
  /** Prints a line that stays. */
  say(line: string): void;
  clear(): void;
  /** Such as "3 of 12 files". */
  reached(): string;
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toLocaleString("en-US", { maximumFractionDigits: bytes < 1e7 ? 1 : 0 });
}

/** One line that is rewritten on a terminal, and a line now and then anywhere else. */
export function createMeter(out: Terminal, now: () => number = () => performance.now()): Meter {
  const every = out.isTTY ? LIVE_EVERY_MS : LOGGED_EVERY_MS;
  let due = 0;
  let last: ImportProgress = { files: 0, bytes: 0, filesDone: 0, bytesDone: 0 };
  const reached = (): string => `${last.filesDone.toLocaleString("en-US")} of ${plural(last.files, "file")}`;
  const clear = (): void => void (out.isTTY && out.write(CLEAR_LINE));
  return {
    show(progress) {
      last = progress;
      // A log is spared the line for one small file.
      if (now() < due || (!out.isTTY && progress.files < 2 && progress.bytes < 1e6)) return;
      due = now() + every;
      const { bytes, bytesDone } = progress;
      const share = Math.floor((100 * bytesDone) / Math.max(bytes, 1));
      const line = `Importing: ${share}%, ${reached()}, ${megabytes(bytesDone)} of ${megabytes(bytes)} MB`;
      // A line that wraps could not be cleared.
      out.write(out.isTTY ? CLEAR_LINE + line.slice(0, (out.columns || 80) - 1) : `${line}\n`);
    },
    say(line) {
      clear();
      out.write(`${oneLine(line)}\n`);
    },
    clear,
    reached,
  };
}
