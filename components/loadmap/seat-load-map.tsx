"use client";

import { MapIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { useSeat } from "@/components/seat/seat-context";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { SeatLoadMap as View } from "@/lib/loadmap/views";
import { AfterCompaction } from "./after-compaction";
import { Files } from "./files";
import { Overview } from "./overview";
import { RequiredFiles } from "./required-files";
import { useRequiring } from "./use-requiring";
import { Warnings } from "./warnings";

function NoMap({ supported }: Pick<View, "supported">): ReactNode {
  const { harness } = useSeat();
  return (
    <Card>
      {supported ? (
        <EmptyState icon={MapIcon} title="No load map yet">
          Its machine reports one once an agent of this seat has started in a folder there. For any folder,
          run <Code>watchbill loadmap --harness {harness}</Code>.
        </EmptyState>
      ) : (
        <EmptyState icon={MapIcon} title="This harness's loading rules are not known">
          Load maps cover Claude Code, Codex, Gemini CLI and OpenClaw.
        </EmptyState>
      )}
    </Card>
  );
}

function Panels({ data, seatId }: { data: View; seatId: string }): ReactNode {
  const { map, supported, required } = data;
  const names = required.map(({ name }) => name);
  const requiring = useRequiring(seatId, names);
  if (!supported) return <NoMap supported={false} />;
  return (
    <div className="grid grid-cols-1 gap-4">
      {map && <Overview map={map} />}
      <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="grid grid-cols-1 gap-4">
          {map && <Warnings map={map} requiring={requiring} />}
          {map ? <Files map={map} /> : <NoMap supported />}
        </div>
        <div className="grid grid-cols-1 gap-4">
          <RequiredFiles data={data} requiring={requiring} />
          {map && <AfterCompaction map={map} data={data} />}
        </div>
      </div>
    </div>
  );
}

export function SeatLoadMap(): ReactNode {
  const { id } = useSeat();
  const query = useApi<View>(`/seats/${id}/loadmap`, { topics: ["seat"], seatId: id });
  return <Loaded query={query}>{(data) => <Panels data={data} seatId={id} />}</Loaded>;
}
