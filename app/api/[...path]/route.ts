import { WatchbillError } from "@/lib/core/errors";
import { respondWithError } from "@/lib/rest/respond";

const handle = (): Response =>
  respondWithError(
    new WatchbillError("not_found", "There is no such route. /api/v1/openapi.json lists them."),
  );

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
