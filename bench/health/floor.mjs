// The least that any reader must do: split the bytes on newlines, and parse each line.
import { readFileSync } from "node:fs";

for (const path of process.argv.slice(2)) {
  const bytes = readFileSync(path);
  let start = 0;
  for (let end = bytes.indexOf(10); end !== -1; end = bytes.indexOf(10, start)) {
    JSON.parse(bytes.toString("utf8", start, end));
    start = end + 1;
  }
}
