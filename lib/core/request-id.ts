import { AsyncLocalStorage } from "node:async_hooks";
import { processWide } from "./process-wide";

/** Work that a request sets off can outlive it, and is then no longer its own. */
export interface RequestScope {
  id: string | undefined;
}

export const requestScope: AsyncLocalStorage<RequestScope> = processWide(
  "request",
  () => new AsyncLocalStorage<RequestScope>(),
);

export function currentRequestId(): string | undefined {
  return requestScope.getStore()?.id;
}
