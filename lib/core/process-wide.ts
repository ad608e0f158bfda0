const holder = globalThis as { watchbill?: Map<string, unknown> };

/**
 * State of which a thread must have only one. Next gives the pages, sign-in and, in development, the API their own
 * copies of every module, so a module's own variable would not be the server's.
 */
export function processWide<T>(name: string, create: () => T): T {
  holder.watchbill ??= new Map();
  if (!holder.watchbill.has(name)) holder.watchbill.set(name, create());
  return holder.watchbill.get(name) as T;
}
