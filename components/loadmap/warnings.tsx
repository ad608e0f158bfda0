"use client";

import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { WithCode } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { LoadMore } from "@/components/ui/states";
import { plural } from "@/lib/core/text";
import type { Warning } from "@/lib/loadmap/model";
import type { ShownMap } from "./looks";
import type { Requiring } from "./use-requiring";

const FIRST = 5;

interface WarningsProps {
  map: ShownMap;
  requiring: Requiring | null;
}

function Row({ warning, map, requiring }: WarningsProps & { warning: Warning }): ReactNode {
  const { code, target, message, quote, line, fix } = warning;
  const note =
    code === "start-read-in-index" ? map.files.find(({ path }) => path === target)?.label : undefined;
  return (
    <li className="flex gap-2.5 px-4 py-3">
      <TriangleAlert aria-hidden className="mt-0.5 size-4 shrink-0 text-yellow" />
      <div className="grid min-w-0 flex-1 justify-items-start gap-1.5 wrap-anywhere">
        <p>{message}</p>
        {quote && (
          <blockquote className="border-l-2 pl-2.5 font-mono text-xs leading-5">
            <span className="mr-2 font-sans text-muted">Line {line}</span>
            {quote}
          </blockquote>
        )}
        <p className="text-muted">
          <span className="font-medium text-ink">Fix:</span>{" "}
          {line !== null && !quote && code !== "cut" && `See line ${line}. `}
          <WithCode text={fix} />
        </p>
        {requiring && note && !/^[~/]/.test(note) && (
          <Button size="sm" busy={requiring.busy} onClick={() => requiring.add(note)}>
            Require this file
          </Button>
        )}
      </div>
    </li>
  );
}

export function Warnings({ map, requiring }: WarningsProps): ReactNode {
  const [all, setAll] = useState(false);
  const { warnings, files } = map;
  if (warnings.length === 0)
    return (
      files.length > 0 && (
        <Notice kind="success">No warnings: nothing is cut, missing or kept in the wrong place.</Notice>
      )
    );
  const shown = all ? warnings : warnings.slice(0, FIRST);
  return (
    <Card flush title={plural(warnings.length, "warning")}>
      <ul className="divide-y">
        {shown.map((warning) => (
          <Row
            key={`${warning.code} ${warning.path} ${warning.target ?? warning.line}`}
            warning={warning}
            map={map}
            requiring={requiring}
          />
        ))}
      </ul>
      <LoadMore
        list={{ hasMore: shown.length < warnings.length, loadingMore: false, loadMore: () => setAll(true) }}
      />
    </Card>
  );
}
