import { handleAuth } from "@/lib/auth/handle-auth";
import { sharedRuntime } from "@/lib/core/shared-runtime";

export const dynamic = "force-dynamic";

function handle(request: Request): Promise<Response> {
  return handleAuth(sharedRuntime(), request);
}

export { handle as GET, handle as POST };
