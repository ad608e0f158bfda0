import { sharedRuntime } from "@/lib/core/shared-runtime";

/** For development, where it reloads as the code changes. A built server answers these before Next, so its pages leave the code out. */
async function handle(request: Request): Promise<Response> {
  if (process.env.NODE_ENV === "production") return new Response(null, { status: 404 });
  const { handleApi } = await import("@/lib/server/api");
  return handleApi(sharedRuntime(), request);
}

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
