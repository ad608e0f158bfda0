import { AsyncLocalStorage } from "node:async_hooks";

/** Work that a request sets off can outlive it, and is then no longer its own. */
export interface RequestScope {
  id: string | undefined;
}

// On globalThis, where the server's copy of this module meets those of Next's routes.
const shared = globalThis as { watchbillRequest?: AsyncLocalStorage<RequestScope> };
shared.watchbillRequest ??= new AsyncLocalStorage();

export const requestScope: AsyncLocalStorage<RequestScope> = shared.watchbillRequest;

export function currentRequestId(): string | undefined {
  return requestScope.getStore()?.id;
}
