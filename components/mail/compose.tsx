"use client";

import { Send } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { api } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { SeatView } from "@/lib/seats/views";

export function Compose({ seat }: { seat: SeatView }): ReactNode {
  const send = useWrite((fields: object) => api("POST", "/messages", { ...fields, to: seat.id }));

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    send.mutate(Object.fromEntries(new FormData(form)), { onSuccess: () => form.reset() });
  }

  return (
    <Card title={`Write to ${seat.name}`}>
      <form onSubmit={submit} onInput={() => send.isSuccess && send.reset()} className="grid gap-3">
        <div className="grid grid-cols-[minmax(0,1fr)_6.5rem] gap-3">
          <Field label="Subject">
            <Input name="subject" required autoComplete="off" />
          </Field>
          <Field label="Priority">
            <Select name="priority" defaultValue="normal">
              <option value="low">Low</option>
              <option value="normal">Normal</option>
              <option value="high">High</option>
            </Select>
          </Field>
        </div>
        <Field label="Message" hint={seat.wake.reason}>
          <Textarea name="body" required rows={6} />
        </Field>
        {send.error && <Notice kind="error">{send.error.message}</Notice>}
        {send.isSuccess && <Notice kind="success">Sent. The inbox shows when the agent has read it.</Notice>}
        <Button
          type="submit"
          variant="primary"
          icon={Send}
          busy={send.isPending}
          className="justify-self-start"
        >
          Send
        </Button>
      </form>
    </Card>
  );
}
