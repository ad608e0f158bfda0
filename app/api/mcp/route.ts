import { sharedRuntime } from "@/lib/core/shared-runtime";
import { handleMcp } from "@/lib/mcp/handle";

const handle = (request: Request): Promise<Response> => handleMcp(sharedRuntime(), request);

export { handle as DELETE, handle as GET, handle as POST };
