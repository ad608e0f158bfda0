import { sharedRuntime } from "@/lib/core/shared-runtime";
import { streamChanges } from "@/lib/rest/change-stream";

export function GET(request: Request): Promise<Response> {
  return streamChanges(sharedRuntime(), request);
}
