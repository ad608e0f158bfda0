// Shared by the plugin, `connect` and the build, so it imports nothing.

export const HARNESS = "openclaw";
export const PLUGIN_ID = "watchbill";
/** OpenClaw names an MCP server's tools in the same way. */
export const TOOL_PREFIX = "watchbill__";
/** The plugin's files, as the build leaves them in `PLUGIN_FOLDER`. */
export const PLUGIN_FILES = { code: "index.mjs", manifest: "openclaw.plugin.json", package: "package.json" };
export const PLUGIN_FOLDER = "dist/cli/openclaw-plugin";
