import { z } from "zod";

const strings = z.array(z.string());

/** Throws on a damaged column while its row is being read, which fails that check and no other. */
export function stringsOf(column: unknown): string[] {
  const { data } = strings.safeParse(column);
  if (!data) throw new Error("a stored list is damaged");
  return data;
}
