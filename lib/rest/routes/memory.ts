import { getMemory } from "@/lib/memory/get";
import { listSeatMemories } from "@/lib/memory/seat-memories";
import type { Route } from "../route";

export const MEMORY_ROUTES: readonly Route[] = [
  { method: "GET", path: "/seats/{name}/memories", operation: listSeatMemories },
  { method: "GET", path: "/memories/{id}", operation: getMemory },
];
