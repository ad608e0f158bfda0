import { locateServer } from "@/lib/client/connection";
import { request } from "@/lib/client/request";
import { oneLine } from "@/lib/core/text";
import { indexBacklog } from "@/lib/search/index/backlog";
import { labelOf, piecesOf } from "@/lib/search/present";
import { searchRecord } from "@/lib/search/search";
import type { SearchAnswer, SearchResult } from "@/lib/search/views";
import { wantsServer, withStore } from "./with-store";

type Options = { json?: boolean } & Record<string, string | boolean | undefined>;

function ask(input: Record<string, string>): Promise<SearchAnswer> {
  const { env } = process;
  if (wantsServer(env)) {
    return request(locateServer(env, "script"), "GET", `/search?${new URLSearchParams(input)}`);
  }
  return withStore(async (ctx) => {
    const answer = await searchRecord.invoke(ctx, input);
    if (!answer.incomplete) return answer;
    console.error("Indexing what was stored since the last search or start…");
    await indexBacklog(ctx);
    return searchRecord.invoke(ctx, input);
  });
}

function describe(result: SearchResult, bold: boolean): string {
  const { seat, at, title, url } = result;
  const heading = [seat, labelOf(result), `${at.slice(0, 16).replace("T", " ")} UTC`, title].filter(Boolean);
  const snippet = piecesOf(result).map(({ text, marked }) =>
    marked && bold ? `\u001b[1m${text}\u001b[22m` : text,
  );
  return `${oneLine(heading.join(" · "))}\n  ${snippet.join("")}\n  ${url}`;
}

export async function runSearch(words: readonly string[], { json, ...filters }: Options): Promise<void> {
  const answer = await ask({ ...(filters as Record<string, string>), q: words.join(" ") });
  if (json) return console.log(JSON.stringify(answer, null, 2));
  const { results, nextCursor, retrievalMode, fallbackReason, incomplete } = answer;
  const bold = Boolean(process.stdout.isTTY) && !process.env.NO_COLOR;
  console.log(results.map((result) => describe(result, bold)).join("\n\n") || "Nothing was found.");
  const notes = [
    retrievalMode === "hybrid" && "Searched by words and by meaning.",
    fallbackReason && `Searched by words only. ${oneLine(fallbackReason)}`,
    incomplete && "Older records are still being indexed, so results may be missing.",
    nextCursor && `For more, add --cursor ${nextCursor}`,
  ].filter(Boolean);
  if (notes.length > 0) console.error(`\n${notes.join("\n")}`);
}
