import type { Carrier } from "@/lib/courier/carrier";

/** By harness id. Not part of the main registry, since only the collector runs programs. */
export const CARRIERS: ReadonlyMap<string, Carrier> = new Map<string, Carrier>([]);
