import { join } from "node:path";
import type { z } from "zod";
import { importPaths } from "@/lib/collector/import";
import type { Context } from "@/lib/core/context";
import { searchRecord } from "@/lib/search/search";
import type { SearchResult } from "@/lib/search/views";
import { openTestStore, scratchFolder } from "../../support/store";
import {
  appendTo,
  claudeSession,
  type SessionOptions,
  type TranscriptBuilder,
} from "../../support/transcripts";

export type Filters = Partial<z.input<typeof searchRecord.spec.input>>;

export function marked({ snippet, highlights }: SearchResult) {
  return highlights.map(([start, end]) => snippet.slice(start, end));
}

export async function searchableTeam(env: Record<string, string> = {}) {
  const test = await openTestStore(env);
  const home = scratchFolder();
  let time = Date.parse("2026-12-01T00:00:00Z");
  const now = () => {
    time += 1000;
    return new Date(time);
  };
  const reader = test.asRole("reader");

  async function archive(agent: TranscriptBuilder, ...lines: string[]) {
    await importPaths(test.system, [appendTo(join(home, agent.relativePath), ...lines)]);
    return test.store.read.session.findFirstOrThrow({
      where: { externalId: agent.sessionId },
      include: { seat: true },
    });
  }
  const find = async (q: string, filters: Filters = {}, as: Context = reader) =>
    (await searchRecord(as, { q, ...filters })).results;

  return {
    ...test,
    now,
    reader,
    archive,
    find,
    claude: (options: SessionOptions = {}) => claudeSession({ now, ...options }),
    snippets: async (...query: Parameters<typeof find>) =>
      (await find(...query)).map(({ snippet }) => snippet),
  };
}
