import { basename, dirname, join, relative, sep } from "node:path";
import type { JsonObject } from "@/lib/core/json";
import { plural } from "@/lib/core/text";
import type { Rule } from "@/lib/loadmap/loader";
import type { Cut } from "@/lib/loadmap/model";
import { foldersDownTo } from "@/lib/loadmap/paths";
import { type Skill, skillOf, skillsIn } from "@/lib/loadmap/skills";
import type { Survey } from "@/lib/loadmap/survey";
import { cutOf } from "@/lib/loadmap/text/cut";
import { BYTES_PER_TOKEN, tokensOf } from "@/lib/loadmap/text/document";
import { markdownIn } from "@/lib/loadmap/walk";
import { warnOfCut } from "@/lib/loadmap/warnings/cuts";
import { textOf } from "../../fields";
import { scopeOf } from "./files";
import { RULES } from "./rules";
import { managedFolder, setting } from "./settings";

export const SKILL_TOKENS = { each: 5000, total: 25_000 };
const MAX_DESCRIPTION = 1536;
/** In characters: what the default model's listing has left beside the built-in skills. */
const LISTING_ROOM = 23_000;
/** The characters that a restored skill spends on its folder's line and on saying that it was cut. */
const RESTORED_OVERHEAD = { heading: "Base directory for this skill: \n\n".length, notice: 100 };

/** A skill goes by its folder's name, and a command by its path. */
function skillsOf(survey: Survey, config: string): Skill[] {
  const commands = join(config, "commands");
  const named = (skill: Skill, name: string): Skill => ({ ...skill, name });
  return [
    ...skillsIn(survey, join(config, "skills")).map((skill) =>
      named(skill, basename(dirname(skill.document.path))),
    ),
    ...markdownIn(survey, commands).flatMap((path) => {
      const document = survey.open(path, "skill");
      return document
        ? named(skillOf(document), relative(commands, path).slice(0, -3).replaceAll(sep, ":"))
        : [];
    }),
  ];
}

function describe({ description, fields, document, end }: Skill): string {
  const firstLine = /\S.{0,99}/.exec(document.text.slice(end))?.[0] ?? "";
  return [description || firstLine, textOf(fields.when_to_use)].filter(Boolean).join(" - ");
}

/** YAML may have folded the description's lines, so its characters are counted off without the spaces. */
function descriptionCut(skill: Skill, description: string): Cut {
  const { document, end } = skill;
  const start = /^description:\s*(?:[|>][+-]?|["'])?/m.exec(document.text);
  const offsetAfter = (text: string): number => {
    let at = start ? start.index + start[0].length : 0;
    for (const unit of text.replace(/\s/g, "").split("")) {
      const next = document.text.indexOf(unit, at);
      if (next !== -1 && next < end) at = next + 1;
    }
    return at;
  };
  const from = offsetAfter(description.slice(0, MAX_DESCRIPTION - 1));
  return {
    ...cutOf(document, "listing", RULES["skill-description"], from, offsetAfter(description)),
    after: "",
  };
}

function cutsOf(survey: Survey, skill: Skill, listed: string): Cut[] {
  const { document, end } = skill;
  const cuts: Cut[] = [];
  if (listed.length > MAX_DESCRIPTION) {
    const cut = descriptionCut(skill, listed);
    warnOfCut(
      survey,
      document.path,
      cut,
      "the 1,536 characters of a description",
      "Shorten the description, and say first when to use the skill.",
    );
    cuts.push(cut);
  }
  const room =
    SKILL_TOKENS.each * BYTES_PER_TOKEN - RESTORED_OVERHEAD.heading - dirname(document.path).length;
  if (document.text.length - end > room) {
    const cut = cutOf(document, "compaction", RULES["skill-restored"], end + room - RESTORED_OVERHEAD.notice);
    const fix = "Put what matters first, and move reference material to files beside it.";
    warnOfCut(survey, document.path, cut, "the 5,000 tokens that return after a compaction", fix);
    cuts.push(cut);
  }
  return cuts;
}

function ruleFor({ fields, name }: Skill, settings: readonly JsonObject[]): Rule {
  const override = setting(settings, "skillOverrides", name);
  if (override === "off") return RULES["skill-off"];
  if (override === "user-invocable-only" || String(fields["disable-model-invocation"]) === "true")
    return RULES["skill-manual"];
  return scopeOf(fields).length > 0 ? RULES["skill-scoped"] : RULES.skill;
}

/** `nested` are the `.claude` folders below the working folder. */
export function mapSkills(survey: Survey, settings: readonly JsonObject[], nested: readonly string[]): void {
  const folders = foldersDownTo(survey.site.dir, survey.gitRoot ?? survey.site.userHome).reverse();
  const configs = [
    join(managedFolder(survey), ".claude"),
    survey.home,
    ...folders.map((folder) => join(folder, ".claude")),
  ];
  const names = new Map<string, string>();
  let room = LISTING_ROOM;
  const nameOnly: string[] = [];

  for (const skill of [...new Set(configs)].flatMap((config) => skillsOf(survey, config))) {
    const { document, name } = skill;
    if (survey.loads(document)) continue;
    const via = names.get(name);
    const rule = via ? RULES["skill-shadowed"] : ruleFor(skill, settings);
    if (rule.loads === "never") {
      survey.add(document, "skill", rule, { via });
      continue;
    }
    names.set(name, document.path);
    const isListed = rule === RULES.skill;
    const description =
      isListed && setting(settings, "skillOverrides", name) !== "name-only" ? describe(skill) : "";
    const full = `- ${name}: ${description.slice(0, MAX_DESCRIPTION)}`;
    const entry = !isListed ? "" : full.length <= room ? full : `- ${name}`;
    if (isListed && entry !== full) nameOnly.push(document.path);
    room -= entry.length;
    survey.add(document, "skill", rule, {
      startTokens: tokensOf(entry),
      cuts: cutsOf(survey, skill, description),
    });
  }
  for (const skill of nested.flatMap((config) => skillsIn(survey, join(config, "skills")))) {
    if (!survey.loads(skill.document))
      survey.add(skill.document, "skill", RULES["skill-scoped"], { cuts: cutsOf(survey, skill, "") });
  }
  if (!nameOnly[0]) return;
  survey.warn({
    code: "dropped",
    path: nameOnly[0],
    message: `The skill listing is full: even in a window of a million tokens, about ${plural(nameOnly.length, "skill")} would be listed by name alone.`,
    fix: "Shorten the descriptions, or set `disable-model-invocation: true` on skills that only people invoke.",
  });
}
