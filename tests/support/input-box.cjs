// Draws an input box as Claude Code does, and appends each line that is sent to the file that it is given.
// F1 opens or closes a dialog, which any other key answers. F2 goes to or from a mode in which keys are commands.
const { appendFileSync } = require("node:fs");

const RULE = "─".repeat(40);
// biome-ignore lint/suspicious/noControlCharactersInRegex: a key that has a name begins with Escape
const KEYS = /\x1b(?:\[[CD]|O[PQ])|./gsu;
let [draft, at, mode] = ["", 0, "insert"];

function draw() {
  const shown = draft || "T\x1b[2mry something\x1b[0m";
  const rows =
    mode === "dialog" ? [RULE, "Do you want to proceed?", " ❯ 1. Yes"] : [RULE, `❯ ${shown}`, RULE];
  process.stdout.write(
    `\x1b[2J\x1b[H${rows.join("\r\n")}\r\n${mode}\x1b[${mode === "dialog" ? "3;2" : `2;${3 + at}`}H`,
  );
}

function press(key) {
  const toggled = { "\x1bOP": "dialog", "\x1bOQ": "normal" }[key];
  if (toggled) mode = mode === toggled ? "insert" : toggled;
  else if (mode === "dialog") appendFileSync(process.argv[2], "answered\n");
  else if (mode === "normal") appendFileSync(process.argv[2], key === "[" ? "" : "command\n");
  else if (key === "\x1b[D") at = Math.max(0, at - 1);
  else if (key === "\x1b[C") at = Math.min(draft.length, at + 1);
  else if (key === "\x7f") [draft, at] = at ? [draft.slice(0, at - 1) + draft.slice(at), at - 1] : [draft, 0];
  else if (key !== "\r") [draft, at] = [draft.slice(0, at) + key + draft.slice(at), at + 1];
  else {
    appendFileSync(process.argv[2], `${draft}\n`);
    [draft, at] = ["", 0];
  }
}

appendFileSync(`${process.argv[2]}.pid`, String(process.pid));
process.stdin
  .setRawMode(true)
  .setEncoding("utf8")
  .on("data", (keys) => {
    for (const key of keys.match(KEYS)) press(key);
    draw();
  });
draw();
