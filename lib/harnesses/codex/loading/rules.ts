import { defineRules } from "@/lib/loadmap/loader";

// biome-ignore format: a table
export const RULES = defineRules("0.177.3", {
  global: ["start", true, "run", "The first of AGENTS.override.md and AGENTS.md in Codex's home that is not empty loads, outside the budget."],
  chain: ["start", true, "run", "One file loads from each folder, from the project's root down. It returns after a compaction as it was at start."],
  shadowed: ["never", false, "run", "A folder gives one file: AGENTS.override.md, else AGENTS.md, else a fallback name. In a project, even an empty one wins."],
  empty: ["never", false, "run", "An empty file adds nothing, and takes none of the budget."],
  budget: ["never", false, "run", "Project files share `project_doc_max_bytes`, 32 KiB by default. One is cut at that byte, and deeper ones are dropped."],
  nested: ["never", false, "run", "A file below the working folder loads only for a session that starts there."],
  above: ["never", false, "run", "A file above the project's root is not read."],
  untrusted: ["never", false, "run", "A project that is marked untrusted gives no instructions."],
  unreadable: ["never", false, "run", "A file that cannot be read is skipped."],
  summary: ["start", true, "run", "Of the memories only the summary is injected. Over 2,500 tokens, it keeps its first and last 5,000 bytes."],
  "memory-off": ["never", false, "run", "Memories are off unless `features.memories` is true, and `memories.use_memories` is not false."],
  note: ["on-demand", false, "run", "Other memory files load only if the agent searches for them."],
  skill: ["on-demand", false, "run", "A skill's name is listed at start. Its body loads when it is used, and is gone after a compaction."],
  "skill-manual": ["on-demand", false, "run", "A skill without implicit invocation is not listed, and loads when a person names it."],
  "skill-invalid": ["never", false, "run", "A skill without a description in its front matter is ignored."],
  "skill-off": ["never", false, "run", "`skills.config` switches it off."],
});
