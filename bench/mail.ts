import { benchLargeRecord } from "./mail/large-record";
import { benchTraffic } from "./mail/traffic";
import type { Result } from "./result";

export async function benchMail(): Promise<Result[]> {
  return [...(await benchTraffic()), ...(await benchLargeRecord())];
}
