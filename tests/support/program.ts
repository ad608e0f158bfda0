import { fileURLToPath } from "node:url";

const BUILT = fileURLToPath(new URL("../../dist/cli/watchbill.cjs", import.meta.url));
const INSTALLED = process.env.WATCHBILL_TEST_PROGRAM;

/** The words that start `watchbill`: the checkout's build, or under `npm run test:package` the installed command. */
export const WATCHBILL = INSTALLED ? [INSTALLED] : [process.execPath, BUILT];
