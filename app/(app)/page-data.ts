import { notFound } from "next/navigation";
import { pageContext } from "@/lib/auth/page-context";
import type { Context } from "@/lib/core/context";
import { isWatchbillError } from "@/lib/core/errors";

/** Runs an operation on what the address names, as the signed-in person. A bad name is a page that is not there. */
export async function loadForPage<T>(
  segment: string,
  load: (ctx: Context, key: string) => Promise<T>,
): Promise<T> {
  const ctx = await pageContext();
  try {
    return await load(ctx, decodeURIComponent(segment));
  } catch (error) {
    const misnamed = isWatchbillError(error) && ["not_found", "invalid_input"].includes(error.code);
    if (misnamed || error instanceof URIError) notFound();
    throw error;
  }
}
