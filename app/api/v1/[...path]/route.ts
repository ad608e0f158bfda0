import { sharedRuntime } from "@/lib/core/shared-runtime";
import { handleRest } from "@/lib/rest/handle";

const handle = (request: Request): Promise<Response> => handleRest(sharedRuntime(), request);

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
