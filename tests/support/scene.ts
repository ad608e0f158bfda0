import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { World } from "./github";
import { appendTo, claudeSession, codexSession } from "./transcripts";

const REPO = "acme/grid";

export const SCENE_GITHUB: World = {
  repos: {
    [REPO]: {
      files: { "ROADMAP.md": { text: "# Roadmap\n\n- Column virtualisation before any new cell type.\n" } },
      issues: [
        { number: 388, title: "Import large CSV files in a worker" },
        { number: 402, title: "Keyboard focus is lost after a sort" },
      ],
      pulls: [
        {
          number: 412,
          title: "Retry failed uploads",
          branch: "retry-uploads",
          checks: [{ name: "unit (3/4)", conclusion: "failure" }],
        },
        {
          number: 409,
          title: "Virtualise columns",
          branch: "virtual-columns",
          checks: [{ name: "unit", conclusion: "success" }],
        },
        { number: 405, title: "Cache row heights", branch: "row-heights", state: "merged" },
        {
          number: 415,
          title: "Date filter presets",
          branch: "date-presets",
          state: "draft",
          checks: [{ name: "unit" }],
        },
        {
          number: 398,
          title: "Document the plugin API",
          branch: "plugin-docs",
          checks: [{ name: "links", conclusion: "success" }],
          reviewDecision: "approved",
        },
      ],
    },
  },
};

interface Agent {
  name: string;
  codex?: boolean;
  branch: string;
  task: string;
  /** The context after each stretch of work. Null is a compaction. */
  sizes: (number | null)[];
  /** Minutes since it was last heard. */
  quiet?: number;
  ends?: "failing" | "mid-turn";
}

const AGENTS: Agent[] = [
  {
    name: "uploads",
    branch: "retry-uploads",
    task: "Retry failed uploads with back-off",
    sizes: [90, 166, null, 70, 158],
    ends: "failing",
  },
  {
    name: "csv-import",
    codex: true,
    branch: "388-csv-worker",
    task: "Import large CSV files in a worker",
    sizes: [120, 228],
    ends: "mid-turn",
  },
  {
    name: "focus-fix",
    branch: "402-sort-focus",
    task: "Keep keyboard focus after a sort",
    sizes: [64],
    quiet: 22,
    ends: "mid-turn",
  },
  {
    name: "columns",
    branch: "virtual-columns",
    task: "Virtualise the columns of the grid",
    sizes: [80, 139],
    quiet: 2,
  },
  {
    name: "date-filter",
    codex: true,
    branch: "date-presets",
    task: "Add presets to the date filter",
    sizes: [150, 236, null, 88],
    ends: "mid-turn",
  },
  {
    name: "docs",
    branch: "plugin-docs",
    task: "Document the plugin API with examples",
    sizes: [46],
    quiet: 12,
  },
  {
    name: "perf",
    branch: "row-heights",
    task: "Cache row heights while scrolling",
    sizes: [165, null, 52],
    quiet: 41,
  },
  {
    name: "reviewer",
    codex: true,
    branch: "main",
    task: "Review the open pull requests for risky changes",
    sizes: [71],
    ends: "mid-turn",
  },
  {
    name: "themes",
    branch: "dark-theme",
    task: "Add a dark theme to the grid",
    sizes: [40, 97],
    ends: "mid-turn",
  },
  {
    name: "triage",
    codex: true,
    branch: "main",
    task: "Sort the new bug reports by area",
    sizes: [33],
    quiet: 7,
  },
  {
    name: "release",
    branch: "release-notes",
    task: "Write the release notes for the grid",
    sizes: [58],
    quiet: 600,
  },
  {
    name: "spike",
    codex: true,
    branch: "wasm-sort",
    task: "Try sorting rows in WebAssembly",
    sizes: [214],
    quiet: 3000,
  },
];

export const SCENE_SEATS = AGENTS.length;

export function makeCheckout(dir: string, branch: string) {
  mkdirSync(dir, { recursive: true });
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: dir, env: { PATH: process.env.PATH, HOME: dir } });
  git("init", "--quiet", "--initial-branch", branch);
  git("remote", "add", "origin", `https://github.com/${REPO}.git`);
  return dir;
}

const STEP_MS = 40_000;
const STEPS = 9;

function writeAgent(home: string, { name, codex, branch, task, sizes, quiet = 0, ends }: Agent) {
  const cwd = makeCheckout(join(home, "work", name), branch);
  let time = Date.now() - quiet * 60_000 - sizes.filter(Boolean).length * STEPS * STEP_MS;
  const session = (codex ? codexSession : claudeSession)({ cwd, branch, now: () => new Date(time) });
  const file = join(cwd, "src", `${name}.ts`);
  const lines = [
    session.start(),
    session.prompt(`${task}. Cover it with tests, and keep the public API as it is.`),
  ];
  let size = 18;
  for (const target of sizes) {
    if (target === null) {
      lines.push(session.compaction(size * 1000));
      size = 24;
      continue;
    }
    for (let left = STEPS; left > 0; left--) {
      time += STEP_MS;
      size += Math.round(((target - size) / left) * (left % 3 === 0 ? 1.9 : left === 1 ? 1 : 0.6));
      lines.push(
        session.command(`npm test -- ${name}`, { output: `${task}: 14 tests passed`, tokens: size * 1000 }),
      );
    }
    lines.push(
      session.edit(file),
      session.reply(
        `${task}: the main path works in \`src/${name}.ts\`, and its tests pass.\n\n**Next steps**\n- Handle the empty case\n- Update the changelog`,
        size * 1000,
      ),
    );
    if (target !== sizes.at(-1) || ends)
      lines.push(session.prompt(`Go on. ${task}, for the empty case too.`));
  }
  for (let attempt = 0; ends && attempt < 3; attempt++) {
    const failed = ends === "failing";
    lines.push(
      session.command(`npm test -- ${name}`, {
        failed,
        output: failed ? "Error: timed out waiting for the retry" : "15 tests passed",
      }),
    );
  }
  appendTo(join(home, codex ? ".codex" : ".claude", session.relativePath), ...lines);
}

/** Twelve made-up agents in every state, as checkouts and transcripts in a home folder. Returns what to watch. */
export function writeScene(home: string) {
  for (const agent of AGENTS) writeAgent(home, agent);
  return [join(home, ".claude"), join(home, ".codex")];
}
