"use client";

import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";

export interface Requiring {
  add(name: string, onAdded?: () => void): void;
  remove(name: string): void;
  busy: boolean;
  error: string | undefined;
}

/** Null for someone who may not change a seat. */
export function useRequiring(seatId: string, names: readonly string[]): Requiring | null {
  const save = useWrite((files: string[]) =>
    api<{ files: string[] }>("PUT", `/seats/${seatId}/required-files`, { files }),
  );
  if (!useMe().isAdmin) return null;
  return {
    add: (name, onSuccess) => save.mutate([...names, name], { onSuccess }),
    remove: (name) => save.mutate(names.filter((other) => other !== name)),
    busy: save.isPending,
    error: save.error?.message.replace(/^files[.\d[\]]*: /, ""),
  };
}
