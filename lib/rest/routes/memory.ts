import { getMemory } from "@/lib/memory/get";
import { listAuthors, listSeatMemories, listTeamMemories } from "@/lib/memory/list";
import { listSummaries } from "@/lib/summaries/list";
import type { Route } from "../route";

export const MEMORY_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats/{name}/memories", operation: listSeatMemories },
  { method: "GET", path: "/memories", operation: listTeamMemories },
  { method: "GET", path: "/memories/{id}", operation: getMemory },
  { method: "GET", path: "/memory-authors", operation: listAuthors },
  { method: "GET", path: "/summaries", operation: listSummaries },
];
