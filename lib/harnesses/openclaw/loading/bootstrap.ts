import { basename, join } from "node:path";
import { plural } from "@/lib/core/text";
import type { Rule } from "@/lib/loadmap/loader";
import type { Cut } from "@/lib/loadmap/model";
import type { Survey } from "@/lib/loadmap/survey";
import { cutOf } from "@/lib/loadmap/text/cut";
import { type Document, tokensOf } from "@/lib/loadmap/text/document";
import { warnOfCut } from "@/lib/loadmap/warnings/cuts";
import { countOf } from "../../fields";
import { RULES } from "./rules";
import type { Workspace } from "./workspace";

const NAMES = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md"];
const LIMITS = { file: 20_000, user: 4000, total: 60_000, least: 64, bytes: 2 * 1024 * 1024 };
/** The characters of the notice that stands for the middle, without its two names and three figures. */
const NOTICE = 78;

function lostMiddle(document: Document, length: number, limit: number): Cut {
  const name = basename(document.path);
  if (name === "AGENTS.md")
    return cutOf(
      document,
      "start",
      RULES["agents-budget"],
      Math.floor(limit * 0.45),
      length - Math.floor(limit * 0.15),
    );
  const shares = (room: number): [number, number] => [Math.floor(room * 0.75), Math.floor(room * 0.25)];
  const roomAfter = (kept: number[]): number =>
    Math.max(0, limit - NOTICE - 2 * name.length - [...kept, length].join("").length);
  const [head, tail] = shares(roomAfter(shares(roomAfter(shares(limit)))));
  return cutOf(document, "start", RULES["file-budget"], head, length - tail);
}

export function mapBootstrap(survey: Survey, { folder, agent }: Workspace): void {
  const perFile = countOf(agent.bootstrapMaxChars) || LIMITS.file;
  let room = countOf(agent.bootstrapTotalMaxChars) || LIMITS.total;
  const wanted = NAMES.map((name): [string, Rule] => [
    join(folder, name),
    name === "BOOTSTRAP.md" ? RULES["first-run"] : RULES.bootstrap,
  ]);
  if (folder !== survey.site.dir)
    wanted.push([join(survey.site.dir, "AGENTS.md"), RULES["execution-folder"]]);

  for (const [path, rule] of wanted) {
    const kind = basename(path) === "MEMORY.md" ? "memory-index" : "instructions";
    const document = survey.open(path, kind);
    if (!document) continue;
    const label = survey.label(path);
    if (agent.contextInjection === "never") survey.add(document, kind, RULES["injection-off"]);
    else if (document.size > LIMITS.bytes) {
      survey.add(document, kind, RULES["too-large"]);
      const message = `${label} is too large: over 2 MiB, none of it loads.`;
      survey.warn({ code: "too-large", path, message, fix: "Move the detail into memory/." });
    } else if (room < LIMITS.least) {
      survey.add(document, kind, RULES["total-budget"]);
      const message = `${label} is dropped: the files before it use up the budget that they share.`;
      survey.warn({
        code: "dropped",
        path,
        message,
        fix: "Shorten them, or raise `agents.defaults.bootstrapTotalMaxChars`.",
      });
    } else {
      const isUser = basename(path) === "USER.md";
      const limit = Math.min(perFile, room, isUser ? LIMITS.user : Infinity);
      const { length } = document.text.trimEnd();
      const cuts = length > limit ? [lostMiddle(document, length, limit)] : [];
      survey.add(document, kind, rule, {
        cuts,
        startTokens: tokensOf(document.text.slice(0, Math.min(length, limit))),
      });
      const raise = limit === room ? "bootstrapTotalMaxChars" : "bootstrapMaxChars";
      const fix = `Move the detail into memory/${isUser && limit === LIMITS.user ? "" : `, or raise \`agents.defaults.${raise}\``}.`;
      for (const cut of cuts) warnOfCut(survey, path, cut, plural(limit, "character"), fix);
      room -= Math.min(length, limit);
    }
  }
  for (const name of ["TOOLS.md", "HEARTBEAT.md"])
    survey.take(join(folder, name), "instructions", RULES["not-injected"]);
}
