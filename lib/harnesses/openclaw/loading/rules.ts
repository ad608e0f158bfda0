import { defineRules } from "@/lib/loadmap/loader";

// biome-ignore format: a table
export const RULES = defineRules("2026.9.6", {
  bootstrap: ["start", true, "docs", "AGENTS.md, SOUL.md, IDENTITY.md, USER.md and MEMORY.md of the workspace are in the system prompt of every turn."],
  "first-run": ["start", true, "docs", "BOOTSTRAP.md is injected until the workspace's set-up is complete."],
  "execution-folder": ["start", true, "docs", "A session that runs outside its workspace also gets that folder's AGENTS.md."],
  "not-injected": ["never", false, "docs", "TOOLS.md and HEARTBEAT.md are not among the files that are injected."],
  "injection-off": ["never", false, "docs", "`contextInjection` is set to never."],
  "file-budget": ["start", true, "source", "Over `bootstrapMaxChars`, 20,000 by default and 4,000 for USER.md, a file keeps its start and its end."],
  "agents-budget": ["start", true, "source", "An AGENTS.md that is too long keeps 45% of its budget from the start, 15% from the end, and a digest of its rules."],
  "total-budget": ["never", false, "docs", "The files share `bootstrapTotalMaxChars`, 60,000 by default, in the order in which they load."],
  "too-large": ["never", false, "source", "A file over 2 MiB is not read."],
  unreadable: ["never", false, "docs", "A file that cannot be read is replaced by a marker."],
  note: ["on-demand", false, "docs", "Files in memory/ load when the agent searches for them. A bare /new or /reset brings the latest once."],
  skill: ["on-demand", false, "docs", "A skill's name and description are listed in every turn. Its body loads when the agent reads it."],
  "skill-shadowed": ["never", false, "docs", "Of two skills with one name, the workspace's wins over the user's."],
  "skill-invalid": ["never", false, "docs", "A skill without a description in its front matter is ignored."],
  "skill-off": ["never", false, "docs", "`skills.entries` switches it off."],
});
