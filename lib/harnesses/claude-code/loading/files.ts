import { dirname, extname } from "node:path";
import picomatch from "picomatch";
import type { JsonObject } from "@/lib/core/json";
import { type Import, openImport, warnOfCycle, warnOfDepth, warnOfOutside } from "@/lib/loadmap/imports";
import type { Rule } from "@/lib/loadmap/loader";
import type { MappedFile } from "@/lib/loadmap/model";
import { expand, isWithin } from "@/lib/loadmap/paths";
import type { Details, Survey } from "@/lib/loadmap/survey";
import { type Document, tokensOf } from "@/lib/loadmap/text/document";
import { frontMatterOf, textsOf } from "@/lib/loadmap/text/front-matter";
import { markdownIn } from "@/lib/loadmap/walk";
import { importsIn, shownText } from "./markdown";
import { RULES } from "./rules";
import { approvesOutsideImports } from "./settings";

export type Owner = "managed" | "user" | "project";

const MAX_BYTES = 4 * 1024 * 1024;
const MAX_HOPS = 4;
const APPROVE = "Approve external imports when Claude Code asks, or copy the file into the working folder.";
const TEXT_EXTENSIONS = new Set(
  `md mdx markdown txt text rst adoc org tex json yaml yml toml xml csv ini cfg conf config properties env lock log
  diff patch html htm css scss sass less js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi rb erb go rs java kt kts
  scala c h cc cpp cxx hpp cs swift php pl lua r dart ex exs erl clj hs elm ml sh bash zsh fish ps1 bat sql graphql gql
  proto cmake gradle`.split(/\s+/),
);

/** Empty for a file that applies everywhere. */
export function scopeOf(fields: JsonObject): string[] {
  const globs = textsOf(fields.paths).flatMap((list) => list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []);
  const trimmed = globs.map((glob) => glob.trim().slice(0, 500)).filter(Boolean);
  return trimmed.every((glob) => glob === "**" || glob === "**/**") ? [] : trimmed;
}

/** Maps instruction files with their imports, each once, as Claude Code reads them. */
export class InstructionFiles {
  private readonly survey: Survey;
  private readonly excludes: ((path: string) => boolean)[];
  private approved: boolean | undefined;

  constructor(survey: Survey, settings: readonly JsonObject[]) {
    this.survey = survey;
    const globs = settings
      .flatMap((layer) => textsOf(layer.claudeMdExcludes))
      .filter((glob) => glob && glob.length < 4096);
    this.excludes = globs.map((glob) => picomatch(glob.replaceAll("\\", "/"), { dot: true }));
  }

  private isBarred({ realPath }: Document, owner: Owner): boolean {
    if (owner !== "project" || isWithin(realPath, this.survey.site.dir)) return false;
    this.approved ??= approvesOutsideImports(this.survey);
    return !this.approved;
  }

  private refusal({ path, realPath, size }: Document, owner: Owner): Rule | null {
    const spellings = [path, realPath].map((each) => each.replaceAll("\\", "/"));
    if (owner !== "managed" && this.excludes.some((matches) => spellings.some((each) => matches(each))))
      return RULES.excluded;
    if (size <= MAX_BYTES) return null;
    const message = `${this.survey.label(path)} is too large: over 4 MiB, none of it loads.`;
    this.survey.warn({
      code: "too-large",
      path,
      message,
      fix: "Keep the rules in it, and move the rest to other files.",
    });
    return RULES["too-large"];
  }

  /** `chain` holds the real paths of the files that led to it. */
  private load(
    document: Document,
    kind: MappedFile["kind"],
    wanted: Rule,
    owner: Owner,
    details: Details,
    chain: string[],
  ): void {
    const { survey } = this;
    if (survey.loads(document)) return;
    const rule = this.refusal(document, owner) ?? wanted;
    const startTokens = rule.loads === "start" ? tokensOf(shownText(document.text)) : 0;
    survey.add(document, kind, rule, { ...details, startTokens });
    if (rule.loads === "never") return;
    const imported =
      rule === RULES.nested || rule === RULES["import-nested"] ? RULES["import-nested"] : RULES.import;
    for (const written of importsIn(document.text)) {
      const path = expand(written, dirname(document.realPath), survey.site.userHome);
      this.follow({ from: document, written, path }, imported, owner, [...chain, document.realPath]);
    }
  }

  private follow(wanted: Import, rule: Rule, owner: Owner, chain: string[]): void {
    const { survey } = this;
    const document = openImport(survey, wanted);
    if (!document) return;
    const details = { via: wanted.from.path };
    const extension = extname(document.path).slice(1).toLowerCase();
    if (chain.includes(document.realPath)) warnOfCycle(survey, wanted);
    else if (survey.loads(document)) return;
    else if (extension && !TEXT_EXTENSIONS.has(extension))
      survey.add(document, "import", RULES["import-not-text"], details);
    else if (chain.length > MAX_HOPS) {
      survey.add(document, "import", RULES["import-too-deep"], details);
      warnOfDepth(survey, wanted, MAX_HOPS);
    } else if (this.isBarred(document, owner)) {
      survey.add(document, "import", RULES.outside, details);
      warnOfOutside(
        survey,
        wanted,
        "which is outside the working folder and loads only once approved",
        APPROVE,
      );
    } else this.load(document, "import", rule, owner, details, chain);
  }

  file(path: string, rule: Rule, owner: Owner): void {
    const document = this.survey.open(path, "instructions");
    if (document) this.load(document, "instructions", rule, owner, {}, []);
  }

  /** `unscoped` is the verdict on a rule without `paths`. */
  rules(folder: string, unscoped: Rule, owner: Owner): void {
    const { survey } = this;
    for (const path of markdownIn(survey, folder)) {
      const document = survey.open(path, "rule");
      if (!document || survey.loads(document)) continue;
      const { fields, broken } = frontMatterOf(document.utf16 ? "" : document.text);
      const globs = scopeOf(fields);
      const label = survey.label(path);
      if (broken && /^paths:/m.test(document.text)) {
        const message = `The front matter of ${label} is not YAML, so its paths are ignored and it loads everywhere.`;
        survey.warn({ code: "front-matter", path, message, fix: "Put each glob between quotation marks." });
      }
      if (document.realPath !== path && this.isBarred(document, owner)) {
        survey.add(document, "rule", RULES.outside);
        const message = `${label} is a link that leaves the working folder, and loads only once approved.`;
        survey.warn({ code: "outside-project", path, message, fix: APPROVE });
      } else {
        const rule = globs.length > 0 && unscoped.loads === "start" ? RULES["rule-scoped"] : unscoped;
        this.load(document, "rule", rule, owner, globs.length > 0 ? { globs } : {}, []);
      }
    }
  }
}
