export const MCP = "MCP";
export const MCP_NAME = "watchbill";
export const MCP_LABEL = "Watchbill's MCP server";
export const MCP_NAME_TAKEN = `there is already an MCP server named "${MCP_NAME}" that connect did not write. Remove or rename it.`;
