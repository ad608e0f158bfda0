"use client";

import type { FormEvent, ReactNode } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Toast } from "@/components/ui/toast";
import type { Answered, NeedView } from "@/lib/needs/views";

export interface Answering {
  /** Kept by the list, so that it outlives any update. */
  draft: string;
  onDraft(text: string): void;
  onAnswered(answered: Answered): void;
}

/** An answer whose question has been settled meanwhile is still worth sending, and goes as plain mail. */
async function send(need: NeedView, settled: boolean, answer: string): Promise<Answered> {
  if (!settled) return api<Answered>("POST", `/needs/${need.id}/answer`, { answer });
  const mail = { to: need.seatId, subject: "What to work on", body: answer, priority: "high" };
  const { messageId } = await api<Pick<Answered, "messageId">>("POST", "/messages", mail);
  return { messageId, reach: "Its question had been settled, so this went as plain mail." };
}

export function AnswerForm({
  need,
  settled,
  draft,
  onDraft,
  onAnswered,
}: Answering & { need: NeedView; settled: boolean }): ReactNode {
  // Not a callback of `mutate`, which is dropped if the line has gone by the time that the reply comes.
  const answer = useWrite((text: string) => send(need, settled, text).then(onAnswered));

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (draft.trim() && !answer.isPending) answer.mutate(draft);
  }

  return (
    <form onSubmit={submit} className="flex min-w-0 flex-1 gap-1.5">
      <Input
        required
        maxLength={4000}
        aria-label={`Answer to ${need.name}`}
        placeholder="Your answer"
        value={draft}
        onChange={({ target }) => onDraft(target.value)}
        className="h-7!"
      />
      <Button type="submit" size="sm" busy={answer.isPending} className="md:w-26">
        {settled ? "Send as mail" : "Send answer"}
      </Button>
      {answer.error && (
        <Toast alert>
          Your answer was not sent. {answer.error.message}
          <Button size="sm" onClick={answer.reset}>
            Close
          </Button>
        </Toast>
      )}
    </form>
  );
}
