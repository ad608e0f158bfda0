import { hash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import { objectOf } from "../fields";
import type { FileLayout, Surroundings } from "../file-layout";
import { sideObject, sideText } from "../side-file";
import { chatDocument } from "./document";

/** A project's folder has a short name, or in older versions the hash of its path. */
function projectRoot(folder: string): string | undefined {
  const marked = sideText(join(folder, ".project_root"));
  if (marked) return marked;
  const projects = objectOf(sideObject(join(dirname(dirname(folder)), "projects.json")).projects);
  const name = basename(folder);
  return Object.keys(projects).find((root) => projects[root] === name || hash("sha256", root) === name);
}

/** Chats are in `<project>/chats`, and a sub-agent's in a folder there that is named after its parent. */
function surroundings(path: string): Surroundings {
  const folder = dirname(path);
  if (basename(folder) === "chats") return { cwd: projectRoot(dirname(folder)) };
  if (basename(dirname(folder)) !== "chats") return {};
  return { cwd: projectRoot(dirname(dirname(folder))), parentSessionId: basename(folder) };
}

export const geminiLayout: FileLayout = {
  containers: [chatDocument],
  transcriptPaths: /\/chats\/(?:[^/]+\/)?[^/]+\.json$/,
  surroundings,
};
