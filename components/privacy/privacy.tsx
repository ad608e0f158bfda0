"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/data/use-api";
import { Loaded } from "@/components/ui/states";
import type { PrivacyView } from "@/lib/privacy/views";
import { ExcludedFolders } from "./excluded-folders";
import { Patterns } from "./patterns";
import { PurgeForm } from "./purge-form";
import { Retention } from "./retention";

export function Privacy(): ReactNode {
  const query = useApi<PrivacyView>("/privacy", { topics: ["settings"] });
  return (
    <Loaded query={query}>
      {({ patterns, excluded, retentionDays, purged }) => (
        <div className="grid grid-cols-1 gap-4">
          <Patterns saved={patterns} />
          <PurgeForm purged={purged} />
          <ExcludedFolders folders={excluded} />
          <Retention saved={retentionDays} />
        </div>
      )}
    </Loaded>
  );
}
