import { isEnrolled } from "@/lib/client/credentials";
import { asSystem, type Context } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { openRuntime } from "@/lib/core/open-runtime";

/** For commands that work on the store directly, whether or not a server is running. */
export async function withStore<T>(work: (ctx: Context) => Promise<T>): Promise<T> {
  if (isEnrolled(process.env) && !process.env.WATCHBILL_DATABASE_URL)
    throw new WatchbillError(
      "conflict",
      "This machine only collects, and has no database. Run this on the server.",
    );
  const { runtime } = await openRuntime(process.env);
  try {
    return await work(asSystem(runtime, "command line"));
  } finally {
    await runtime.store.close();
  }
}

/** A token bounds what may be read, and only a server can hold a caller to it. */
export function wantsServer(env: NodeJS.ProcessEnv): boolean {
  return Boolean(env.WATCHBILL_URL?.trim() || env.WATCHBILL_TOKEN?.trim()) || isEnrolled(env);
}
