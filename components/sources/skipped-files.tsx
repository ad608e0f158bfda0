import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { SourcesView } from "@/lib/collector/views";
import { plural } from "@/lib/core/text";

interface SkippedFilesProps {
  files: SourcesView["skipped"];
  total: number;
  namesHost: boolean;
}

export function SkippedFiles({ files, total, namesHost }: SkippedFilesProps): ReactNode {
  return (
    <Disclosure summary={`${plural(total, "file")} skipped`} summaryClassName="px-4 py-2.5">
      <ul className="grid gap-2 px-4 pb-3">
        {files.map(({ host, path, reason }) => (
          <li key={`${host} ${path}`} className="min-w-0 wrap-anywhere">
            <p className="font-mono text-xs">{namesHost ? `${host}: ${path}` : path}</p>
            <p className="text-muted">{reason}</p>
          </li>
        ))}
        {total > files.length && <li className="text-muted">And {plural(total - files.length, "other")}.</li>}
      </ul>
    </Disclosure>
  );
}
