"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { useModels } from "./use-models";

/** One notice, however many of the endpoints are in trouble. */
export function ModelsNotice({ action }: { action: ReactNode }): ReactNode {
  const models = useModels().data;
  if (!models) return null;
  const { embeddings, chat, fallbackReason } = models;
  const news = [
    (embeddings.fault || embeddings.rebuilding) && `Recall has fallen back to words. ${fallbackReason}`,
    chat.fault && `Summaries are drawn from the record. ${chat.fault.message}`,
  ].filter(Boolean);
  if (news.length === 0) return null;
  return (
    <Notice kind={embeddings.fault || chat.fault ? "warning" : "info"} action={action}>
      {news.join(" ")}
    </Notice>
  );
}
