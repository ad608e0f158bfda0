import type { z } from "zod";
import { failureOf } from "../failures";
import { parseJson, send } from "../http";
import type { Link } from "../link";
import type { Memory } from "../memory";

const PAGES_KEPT = 200;
const LARGEST_PAGE_KEPT = 256 * 1024;

/** `path` is below /repos. What was last fetched at the same `version` is not asked for again. */
export type Get = <T>(path: string, shape: z.ZodType<T>, version?: string) => Promise<T>;

/** Within one read, each path is requested once. Across reads, requests are conditional. */
export function restClient(link: Link, pages: Memory["pages"]): Get {
  const asked = new Map<string, Promise<string>>();

  async function fetchPage(path: string, version?: string): Promise<string> {
    const known = pages.get(path);
    if (known && version && known.version === version) return known.text;
    const answer = await send(link, {
      url: `${link.credential.endpoints.rest}/repos/${path}`,
      etag: known?.etag,
    });
    const { text, etag } =
      known && answer.status === 304 ? known : { ...answer, etag: answer.headers.get("etag") };
    parseJson(link, text);
    pages.delete(path);
    if (text.length <= LARGEST_PAGE_KEPT) pages.set(path, { etag, version, text });
    for (const oldest of [...pages.keys()].slice(0, -PAGES_KEPT)) pages.delete(oldest);
    return text;
  }

  return async (path, shape, version) => {
    const page = asked.get(path) ?? fetchPage(path, version);
    asked.set(path, page);
    return shape.parse(JSON.parse(await page));
  };
}

/** Null for what is not there. */
export function unlessMissing<T>(request: Promise<T>): Promise<T | null> {
  return request.catch((error: unknown) => {
    if (failureOf(error).cause === "not-found") return null;
    throw error;
  });
}
