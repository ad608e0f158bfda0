"use client";

import { type ReactNode, useState } from "react";
import { api, withQuery } from "@/components/data/api";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { SeatView } from "@/lib/seats/views";

interface Props {
  seat: SeatView;
  collisionId: string;
  onClose(): void;
}

export function CollisionDialog({ seat, collisionId, onClose }: Props): ReactNode {
  const collision = seat.collisions.find(({ id }) => id === collisionId);
  const [chosen, choose] = useState<string>();
  const leaving = collision?.seats.find((name) => name === chosen) ?? collision?.seats.at(-1) ?? "";
  const release = useWrite(() =>
    api("DELETE", withQuery(`/seats/${encodeURIComponent(leaving)}/lane`, { lane: collision?.lane })),
  );
  if (!collision) {
    const footer = <Button onClick={onClose}>Close</Button>;
    return (
      <Dialog title="Settled" description="That collision has cleared." footer={footer} onClose={onClose} />
    );
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="danger"
        busy={release.isPending}
        onClick={() => release.mutate(undefined, { onSuccess: onClose })}
      >
        Release
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Who leaves ${collision.lane}?`}
      description="That seat is told by mail to stop the work. Its files stay as they are, and it can claim the lane again."
      footer={footer}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-3">
        <Field label="Seat to release">
          <Select value={leaving} onChange={({ target }) => choose(target.value)}>
            {collision.seats.map((name, index) => (
              <option key={name} value={name}>
                {index === 0 ? `${name} (was there first)` : name}
              </option>
            ))}
          </Select>
        </Field>
        {release.error && <Notice kind="error">{release.error.message}</Notice>}
      </div>
    </Dialog>
  );
}
