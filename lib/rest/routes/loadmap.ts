import { getLoadMap } from "@/lib/loadmap/seat-map";
import { requireFiles } from "@/lib/reading/require";
import type { Route } from "../route";

export const LOADMAP_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats/{name}/loadmap", operation: getLoadMap },
  { method: "PUT", path: "/seats/{name}/required-files", operation: requireFiles },
];
