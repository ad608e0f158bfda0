import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";

/** For commands that work on the store directly, whether or not a server is running. */
export async function withStore<T>(work: (ctx: Context) => Promise<T>): Promise<T> {
  const { runtime } = await openRuntime(process.env);
  try {
    return await work(asSystem(runtime, "command line"));
  } finally {
    await runtime.store.close();
  }
}

/** A token bounds what may be read, and only a server can hold a caller to it. */
export function wantsServer({ WATCHBILL_URL, WATCHBILL_TOKEN }: NodeJS.ProcessEnv): boolean {
  return Boolean(WATCHBILL_URL?.trim() || WATCHBILL_TOKEN?.trim());
}
