import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { SourcesView } from "@/lib/collector/views";
import { plural } from "@/lib/core/text";

export function SkippedFiles({ files, total }: { files: SourcesView["skipped"]; total: number }): ReactNode {
  return (
    <Disclosure summary={`${plural(total, "file")} skipped`} summaryClassName="px-4 py-2.5">
      <ul className="grid gap-2 px-4 pb-3">
        {files.map(({ path, reason }) => (
          <li key={path} className="min-w-0 wrap-anywhere">
            <p className="font-mono text-xs">{path}</p>
            <p className="text-muted">{reason}</p>
          </li>
        ))}
        {total > files.length && <li className="text-muted">And {plural(total - files.length, "other")}.</li>}
      </ul>
    </Disclosure>
  );
}
