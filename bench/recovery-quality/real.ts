import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { importPaths } from "@/lib/collector/import";
import { HOOK_DIALECTS } from "@/lib/harnesses/hook-registry";
import { HARNESSES } from "@/lib/harnesses/registry";
import type { Harness } from "@/lib/harnesses/types";
import type { TranscriptEvent } from "@/lib/transcripts/events";
import { readRecords } from "@/lib/transcripts/lines";
import type { Github } from "@/tests/support/github";
import { appendTo } from "@/tests/support/transcripts";
import { briefAfter, type Said, withTeam } from "../recovery/team";
import type { Result } from "../result";
import { type Revisited, revisited } from "./revisited";

interface Cut {
  name: string;
  /** The file up to the compaction. */
  lines: string[];
  before: TranscriptEvent[];
  /** Up to the next compaction. */
  after: TranscriptEvent[];
}

async function cutsOf(harness: Harness, path: string): Promise<Cut[]> {
  const reader = harness.createReader();
  const lines: string[] = [];
  const events: TranscriptEvent[] = [];
  const cuts: Cut[] = [];
  function take(event: TranscriptEvent): void {
    if (event.sidechain) return;
    if (event.kind === "compaction")
      cuts.push({ name: basename(path), lines: [...lines], before: [...events], after: [] });
    cuts.at(-1)?.after.push(event);
    events.push(event);
  }
  for await (const { records } of readRecords(path)) {
    for (const { record } of records) {
      reader.read(record, take);
      lines.push(`${JSON.stringify(record)}\n`);
    }
  }
  return cuts;
}

function saidIn(event: TranscriptEvent): Said[] {
  if (event.kind === "prompt") return [{ role: "user", text: event.text }];
  return event.kind === "reply" && event.channel === "text" ? [{ role: "assistant", text: event.text }] : [];
}

function briefAt(github: Github, { name, lines, before }: Cut): Promise<string> {
  return withTeam(github, async (team) => {
    team.setClock(new Date(before.findLast((event) => event.at !== null)?.at ?? 0));
    await importPaths(team.system, [appendTo(join(team.folder, name), ...lines)]);
    const { seatId, externalId } = await team.system.store.read.session.findFirstOrThrow();
    return briefAfter(team, { seatId, sessionId: externalId, conversation: before.flatMap(saidIn) });
  });
}

function named(wanted: readonly Revisited[], text: string): string {
  const count = (kind: Revisited["kind"]): string => {
    const all = wanted.filter((each) => each.kind === kind);
    return `${all.filter((each) => each.isNamedIn(text)).length} of ${all.length} ${kind}s`;
  };
  return `${count("file")} and ${count("ref")} in ${Buffer.byteLength(text)} bytes`;
}

async function describe(github: Github, cut: Cut): Promise<string> {
  const wanted = revisited(cut.before, cut.after);
  if (wanted.length === 0) return `${cut.name}: the agent went back to nothing that the file shows`;
  const summary = cut.after.find((event) => event.kind === "summary");
  const unread = summary?.text === null ? "is encrypted" : "is absent";
  const own = summary?.text ? named(wanted, summary.text) : unread;
  const isMain = cut.before.some((event) => event.kind === "identity" && event.role === "main");
  return `${cut.name}${isMain ? "" : " (a sub-agent)"}: the brief ${named(wanted, await briefAt(github, cut))}; the summary ${own}`;
}

/** On real compactions there is no mail, no checkout and no GitHub: the brief has only the transcript. */
export async function benchRealCompactions(github: Github, shared: string): Promise<Result> {
  github.world = { repos: {} };
  const rows: string[] = [];
  for (const harness of HARNESSES.filter(({ id }) => HOOK_DIALECTS.has(id))) {
    const folder = join(shared, "transcripts", "public", harness.id);
    for (const file of readdirSync(folder).sort()) {
      for (const cut of await cutsOf(harness, join(folder, file))) rows.push(await describe(github, cut));
    }
  }
  return {
    name: `Files and refs that the agent went back to, named at ${rows.length} real compactions`,
    measured: rows.join("\n        "),
    target: "none set",
    met: true,
  };
}
