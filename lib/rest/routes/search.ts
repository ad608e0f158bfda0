import { searchRecord } from "@/lib/search/search";
import type { Route } from "../route";

export const SEARCH_ROUTES: readonly Route[] = [{ method: "GET", path: "/search", operation: searchRecord }];
