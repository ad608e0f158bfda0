import { defineRules } from "@/lib/loadmap/loader";

// biome-ignore format: a table
export const RULES = defineRules("0.72.0", {
  global: ["start", true, "docs", "The context file in ~/.gemini is sent with every prompt."],
  extension: ["start", true, "source", "An extension's context file loads with it."],
  chain: ["start", true, "source", "GEMINI.md, and each name in `context.fileName`, loads from the working folder and those above it, up to the git root."],
  nested: ["on-demand", false, "docs", "A file in a subfolder loads when a tool touches that folder."],
  untrusted: ["never", false, "source", "A folder that is not trusted gives no context files or skills."],
  import: ["start", true, "source", "An @import outside backticks loads with its file, up to five hops."],
  "import-nested": ["on-demand", false, "source", "A nested file's @import loads with that file."],
  "import-too-deep": ["never", false, "source", "An import more than five hops away is not followed."],
  outside: ["never", false, "source", "An import from outside the importing file's git root is refused."],
  unreadable: ["never", false, "source", "A file that cannot be read is skipped."],
  index: ["start", true, "source", "The project's private MEMORY.md loads whole."],
  note: ["on-demand", false, "source", "A note loads only if the agent follows a link to it."],
  "note-unrouted": ["never", false, "source", "No line of the index leads to it, so the agent has no cause to open it."],
  skill: ["on-demand", false, "docs", "A skill's name and description are listed at start. Its body loads when it is activated."],
  "skill-shadowed": ["never", false, "source", "Of two skills with one name, the workspace's wins over the user's, and .agents over .gemini."],
  "skill-invalid": ["never", false, "docs", "A skill without a description in its front matter is ignored."],
  "skill-off": ["never", false, "docs", "The settings switch it off."],
});
