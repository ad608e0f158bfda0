import { answerHook } from "./hook";

// The hook runs at every turn and tool call, so it is answered before the other commands are loaded.
const given = process.argv.slice(2);
const wait = given.at(-1) === "--wait";
const [command, harness, flag, home, ...rest] = wait ? given.slice(0, -1) : given;
const plain = rest.length === 0 && (flag === undefined || (flag === "--home" && home !== undefined));
if (command === "hook" && harness && !harness.startsWith("-") && plain)
  void answerHook(harness, { home, wait });
else void import("./main");
