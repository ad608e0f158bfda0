import { plural } from "@/lib/core/text";
import { examine } from "@/lib/doctor/examine";
import { table } from "./table";

export async function runDoctor({ json }: { json?: boolean }): Promise<void> {
  const result = await examine(process.env, process.cwd());
  const rows = result.checks.flatMap(({ state, check, detail, fix }) => [
    [state === "failed" ? "FAILED" : state, check, detail],
    ...(fix ? [["", "", `Fix: ${fix}`]] : []),
  ]);
  console.log(json ? JSON.stringify(result, null, 2) : table(rows));
  if (result.ok) return;
  const failures = result.checks.filter(({ state }) => state === "failed");
  console.error(
    `watchbill: ${plural(failures.length, "check")} failed: ${failures.map(({ check }) => check).join(", ")}.`,
  );
  process.exitCode = 1;
}
