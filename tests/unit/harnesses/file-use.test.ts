import { expect, it } from "vitest";
import { shellFileUse } from "@/lib/harnesses/file-use";

it.each([
  ["sed -n '1,220p' a.go", ["/p/a.go"], []],
  ["cd lib && nl -ba a.ts | head -n 20; tail /etc/b.conf", ["/p/lib/a.ts", "/etc/b.conf"], []],
  ["sed -i '' 's/a.b/c/' 'my file.md'", [], ["/p/my file.md"]],
  ["cat > a.ts <<'EOF'\ncat other.ts > no.ts\nEOF", [], ["/p/a.ts"]],
  ["make 2>&1 >/dev/null 2>err.log | tee -a build.log", [], ["/p/build.log"]],
  ['git commit -m "cat a.ts > b.ts"', [], []],
  ["cat $FILE.ts lib/*.ts", [], []],
  [
    "apply_patch <<E\n*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n*** Delete File: c.ts\n*** Add File: d.ts\nE",
    [],
    ["/p/b.ts", "/p/d.ts"],
  ],
])("%j", (command, reads, writes) => {
  expect(shellFileUse(command, "/p")).toEqual({ reads, writes });
});
