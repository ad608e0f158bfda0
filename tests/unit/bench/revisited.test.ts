import { expect, it } from "vitest";
import { revisited } from "@/bench/recovery-quality/revisited";
import { eventsOf, parseLines } from "../../support/formats";
import { claudeSession } from "../../support/transcripts";

const session = claudeSession({ cwd: "/work" });
const events = (...lines: string[]) => eventsOf("claude-code", parseLines(lines.join("")));

it("counts what was used on both sides of a compaction, by a name that tells it apart", () => {
  const before = events(
    session.prompt("Fix #12 and #13"),
    session.edit("/work/a/index.ts"),
    session.edit("/work/b/index.ts"),
  );
  const after = events(
    session.edit("/work/a/index.ts"),
    session.edit("/work/new.ts"),
    session.command("gh pr view 12"),
  );
  const wanted = revisited(before, after);
  const named = (text: string) => wanted.filter((each) => each.isNamedIn(text)).map(({ kind }) => kind);

  expect(wanted).toHaveLength(2);
  expect(named("Edited a/index.ts. See #12.")).toEqual(["file", "ref"]);
  expect(named("index.ts, b/index.ts, data/index.ts and #123")).toEqual([]);
});
