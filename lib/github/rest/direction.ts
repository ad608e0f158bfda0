import { z } from "zod";
import { fileText, moment, present } from "../clean";
import type { DirectionFile, RepoFacts } from "../model";
import { DIRECTION_FILES } from "../targets";
import { type Get, unlessMissing } from "./client";
import { repoShape } from "./shapes";

const listingShape = z.array(z.object({ name: z.string(), type: z.string(), sha: z.string().optional() }));
const fileShape = z.object({ content: z.string().catch("") });
const commitsShape = z.array(z.object({ commit: z.object({ committer: z.object({ date: moment }) }) }));

/** The listing tells which files exist and which have changed, and only those cost requests. */
export async function readDirection(get: Get, repo: string): Promise<RepoFacts> {
  const { default_branch } = await get(repo, repoShape);
  // A repository without commits has no listing.
  const listing = (await unlessMissing(get(`${repo}/contents`, listingShape))) ?? [];
  const files = await Promise.all(
    DIRECTION_FILES.map((path) => {
      const entry = listing.find(({ name, type }) => name === path && type !== "dir");
      return entry ? readFile(get, repo, path, entry.sha) : null;
    }),
  );
  return { defaultBranch: default_branch, direction: present(files) };
}

async function readFile(get: Get, repo: string, path: string, sha?: string): Promise<DirectionFile> {
  const { content } = await get(`${repo}/contents/${path}`, fileShape, sha);
  const commits = await unlessMissing(get(`${repo}/commits?path=${path}&per_page=1`, commitsShape, sha));
  // A file over 1 MB comes without its content.
  const text = fileText.parse(Buffer.from(content, "base64").toString());
  return { path, text, changedAt: commits?.[0]?.commit.committer.date ?? null };
}
