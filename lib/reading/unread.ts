import type { Reader, Seat, Session } from "@/lib/db/types";
import { changedSinceListing, proofOfFile, proofOfRequired } from "./proof";
import { PROBLEMS } from "./required-file";
import { testimonyOf } from "./witness";

export interface UnreadFile {
  name: string;
  what: "required file" | "memory index";
  /** Null when it cannot be read as things stand. */
  path: string | null;
  problem: string | null;
}

export interface Circumstances {
  /** The context has just been replaced, and the harness is loading its files again. */
  compacting: boolean;
  /** The required files that the hook is injecting now. */
  supplied: readonly string[];
}

/** The required files and memory indexes that the transcript shows to be absent from the model's last context. */
export async function unreadFiles(
  db: Reader,
  seat: Seat,
  session: Session | null,
  { compacting, supplied }: Circumstances,
): Promise<UnreadFile[]> {
  const testimony = await testimonyOf(db, seat, session);
  const { trail, map } = testimony;
  const shown = compacting ? (trail?.before ?? testimony.shown) : testimony.shown;
  if (!shown) return [];

  const required = testimony.required
    .filter(
      (file) =>
        !supplied.includes(file.name) && proofOfRequired(file, { ...testimony, shown }).state === "not-seen",
    )
    .map(
      ({ name, path, problem }): UnreadFile => ({
        name,
        what: "required file",
        path,
        problem: problem && PROBLEMS[problem],
      }),
    );
  const indexes = (map?.files ?? [])
    .filter(
      ({ kind, path }) =>
        /^memory-(?:index|summary)$/.test(kind) && !required.some((file) => file.path === path),
    )
    .filter(
      (file) =>
        proofOfFile(file, shown)?.state === "not-seen" && !(compacting && changedSinceListing(file, shown)),
    )
    .map(({ label, path }): UnreadFile => ({ name: label, what: "memory index", path, problem: null }));
  return [...required, ...indexes];
}
