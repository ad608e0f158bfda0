import { times } from "../dice";
import type { Repo } from "./job";
import { API } from "./jobs-api";
import { FLEET } from "./jobs-fleet";
import { WEB } from "./jobs-web";
import { sourceOf } from "./wording";

export const FOUNDED_DAYS_AGO = 20;

const JOBS = { api: Object.values(API), web: Object.values(WEB), fleet: Object.values(FLEET) };
const HARBOURS = [
  "Kilbrae",
  "Ardvaig",
  "Hamna",
  "Port Ellary",
  "Sandwick",
  "Inverlorn",
  "Torsa",
  "Balnahard",
];
const VESSELS = ["Hamna Star", "Isle of Torsa", "Lady of Lorn"];

const harbour = (n: number): string => HARBOURS[n % HARBOURS.length] as string;

const ROADMAPS: Record<Repo, string[]> = {
  api: ["Never oversell the vehicle deck", "Refunds without the office", "Price vehicles by length"],
  web: [
    "Every booking can be made on a phone, on one bar of signal",
    "Gaelic throughout",
    "Cabins and pets online",
  ],
  fleet: [
    "Nothing on board depends on the uplink",
    "Paperless logs before the survey",
    "Fuel and carbon for each crossing",
  ],
};

const RULES = `# Working at Skerry

- Write the failing test first, and keep each pull request to one issue.
- Money is in whole pence, and times are in UTC until they are shown.
- Ask gannet for a review by mail. Merge only when it has approved and CI is green.
- Never run a migration against staging or production without asking.
`;

/** Longer than Codex reads, so that its last rule is lost. */
function styleGuide(): string {
  const parts = ["timetable", "fare table", "deck plan", "ticket", "disruption notice", "harbour page"];
  const sections = times(132, (n) => {
    const [part, place] = [parts[n % parts.length], harbour(Math.floor(n / parts.length))];
    return `## The ${part} for ${place}, layout ${1 + Math.floor(n / 48)}\n\nUse the shared components and the tokens of the theme. It has to be readable in sunlight on the pier at ${place}, at 320 pixels wide, and without a connection. Check it in English and in Gaelic.\n`;
  });
  return `${RULES}\n${sections.join("\n")}\n## Payments\n\nNever log a card number, not even in a test.\n`;
}

const skill = (name: string, description: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;

const INSTRUCTIONS: Record<Repo, Record<string, string>> = {
  api: {
    "CLAUDE.md": "# The booking service\n\n@AGENTS.md\n@docs/fares.md\n@docs/on-call.md\n",
    "docs/fares.md":
      "# Fares\n\nEach leg is priced and rounded by itself. Islanders pay half, and infants nothing.\n",
    ".claude/rules/tests.md": "Tests use the real database, and a fixed clock.\n",
    ".claude/rules/payments.md":
      '---\npaths: ["src/payments/**", "src/refunds/**"]\n---\n\nAlways pass an idempotency key to the payment provider.\n',
    ".claude/skills/timetable/SKILL.md": skill(
      "timetable",
      "Load a season's timetable for tests.",
      "Run `npm run seed -- summer`.",
    ),
    "src/deck/CLAUDE.md": "Never take deck space outside a transaction. Always count in lane metres.\n",
  },
  web: {
    "AGENTS.md": styleGuide(),
    "CLAUDE.md": RULES,
    "GEMINI.md": "# The shop\n\n@./ROADMAP.md\n\nCheck every page with a keyboard.\n",
  },
  fleet: {
    "CLAUDE.md": "@AGENTS.md\n",
    "GEMINI.md": "# On board\n\n@./AGENTS.md\n@./docs/sensors.md\n",
    "SOUL.md": "Be brief. The people who read you are on a bridge.\n",
  },
};

export const LOADED_BY_CLAUDE: Readonly<Record<Repo, string[]>> = {
  api: ["CLAUDE.md", "AGENTS.md", "docs/fares.md", ".claude/rules/tests.md"],
  web: ["CLAUDE.md"],
  fleet: ["CLAUDE.md", "AGENTS.md"],
};

/** A repository's files, by path. */
export function repoFiles(repo: Repo): Record<string, string> {
  return {
    "ROADMAP.md": `# Before the summer timetable\n\n${ROADMAPS[repo].map((aim) => `- ${aim}\n`).join("")}`,
    "AGENTS.md": RULES,
    ...Object.fromEntries(JOBS[repo].map((job) => [job.file, sourceOf(job, false)])),
    ...INSTRUCTIONS[repo],
  };
}

/** Claude Code's memory of the booking service, whose index has outgrown the 200 lines that are loaded. */
export function memoryFiles(): Record<string, string> {
  const notes = JOBS.api.map(({ slug, title, finding, decision }) => ({
    name: `${slug}.md`,
    title,
    text: `# ${title}\n\n${finding} ${decision}\n`,
  }));
  const sailings = times(
    190,
    (n) =>
      `- ${harbour(n)} to ${harbour(n + 1 + (n % 3))}, ${6 + (n % 14)}:${n % 2 ? "15" : "45"}: the ${VESSELS[n % 3]}, ${96 + (n % 3) * 40} lane metres`,
  );
  const index = [
    "# Memory",
    "- [Release checklist](release-checklist.md): always read at start",
    "- [The provider's sandbox](provider-sandbox.md)",
    ...notes.slice(0, 8).map(({ name, title }) => `- [${title}](${name})`),
    ...sailings,
    ...notes.slice(8).map(({ name, title }) => `- [${title}](${name})`),
    "- Never refund a booking that has a chargeback open.",
  ];
  return {
    "MEMORY.md": `${index.join("\n")}\n`,
    "release-checklist.md":
      "# Release checklist\n\nNever release on a Friday, or while a gale warning stands.\n",
    ...Object.fromEntries(notes.map(({ name, text }) => [name, text])),
  };
}
