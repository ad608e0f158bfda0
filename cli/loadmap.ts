import { findHarness } from "@/lib/harnesses/registry";
import { examineFolder } from "@/lib/loadmap/examine";
import { fileRows, formatFindings } from "@/lib/loadmap/format";
import { table } from "./table";

export function runLoadmap(dir: string, options: { harness: string; seat?: string; json?: boolean }): void {
  const map = examineFolder(dir, options.harness, process.env, options.seat ?? process.env.WATCHBILL_SEAT);
  const label = findHarness(map.harness)?.label ?? map.harness;
  if (options.json) console.log(JSON.stringify(map, null, 2));
  else {
    const files =
      map.files.length > 0
        ? table(fileRows(map))
        : `${label} finds no instruction, memory or skill file here.`;
    console.log(`${files}\n\n${formatFindings(map, label)}`);
  }
}
