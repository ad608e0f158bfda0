import { sharedRuntime } from "@/lib/core/shared-runtime";
import { handleApi } from "@/lib/server/api";

// Reached in development, where it reloads as the code changes. A built server answers these before Next.
const handle = (request: Request): Promise<Response> => handleApi(sharedRuntime(), request);

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
