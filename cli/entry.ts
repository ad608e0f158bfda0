import { answerHook } from "./hook";

// The hook runs at every turn and tool call, so it is answered before the other commands are loaded.
const [command, harness, flag, home, ...rest] = process.argv.slice(2);
const plain = rest.length === 0 && (flag === undefined || (flag === "--home" && home !== undefined));
if (command === "hook" && harness && !harness.startsWith("-") && plain) void answerHook(harness, { home });
else void import("./main");
