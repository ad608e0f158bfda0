import { listSources, unwatchFolder, watchFolder } from "@/lib/collector/folders";
import { uploadFile } from "@/lib/uploads/upload";
import type { Route } from "../route";

export const SOURCE_ROUTES: readonly Route[] = [
  { method: "GET", path: "/sources", operation: listSources },
  { method: "POST", path: "/sources", operation: watchFolder },
  { method: "DELETE", path: "/sources/{id}", operation: unwatchFolder },
  { method: "POST", path: "/uploads", operation: uploadFile, takesFile: true },
];
