"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { Field, Select } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { plural } from "@/lib/core/text";
import type { DirectoryEntry } from "@/lib/seats/views";

const DAY_MS = 24 * 60 * 60_000;
const PERIODS = [1, 7, 30, 90];
const NAMED = 12;

export function ArchiveOldDialog({
  seats,
  onClose,
}: {
  seats: readonly DirectoryEntry[];
  onClose(): void;
}): ReactNode {
  const [days, setDays] = useState(30);
  const old = seats.filter(
    (seat) => Date.now() - Date.parse(seat.lastActivityAt ?? seat.createdAt) > days * DAY_MS,
  );
  const names = old.slice(0, NAMED).map(({ name }) => name);
  if (old.length > NAMED) names.push(`and ${old.length - NAMED} more`);
  return (
    <FormDialog
      title="Archive old seats"
      description="They leave Team and get no more broadcasts. Their transcripts, memories and mail stay, and can be searched."
      action={old.length > 0 ? `Archive ${plural(old.length, "seat")}` : "Archive"}
      disabled={old.length === 0}
      send={() => api("PUT", "/seat-directory/archived", { seats: old.map(({ id }) => id), archived: true })}
      onClose={onClose}
    >
      <Field label="Silent for more than">
        <Select value={days} onChange={({ target }) => setDays(Number(target.value))}>
          {PERIODS.map((period) => (
            <option key={period} value={period}>
              {plural(period, "day")}
            </option>
          ))}
        </Select>
      </Field>
      <p role="status" className="text-muted wrap-anywhere">
        {names.join(", ") || "No seat has been silent for that long."}
      </p>
    </FormDialog>
  );
}
