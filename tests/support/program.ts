import { fileURLToPath } from "node:url";

const BUILT = fileURLToPath(new URL("../../dist/cli/watchbill.cjs", import.meta.url));

/** What to spawn for `watchbill ARGS`: the checkout's build, or under `npm run test:package` the installed command. */
export function watchbill(args: string[]): [program: string, args: string[]] {
  const installed = process.env.WATCHBILL_TEST_PROGRAM;
  return installed ? [installed, args] : [process.execPath, [BUILT, ...args]];
}
