import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { describeAgent } from "@/components/seat/looks";
import { Field, Select } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import type { DirectoryEntry } from "@/lib/seats/views";

interface MergeDialogProps {
  seat: DirectoryEntry;
  all: readonly DirectoryEntry[];
  onClose(): void;
}

export function MergeDialog({ seat, all, onClose }: MergeDialogProps): ReactNode {
  const alike = all.filter(
    ({ id, host, harness }) => id !== seat.id && host === seat.host && harness === seat.harness,
  );
  const kind = `${describeAgent({ ...seat, model: null })} seat on ${seat.host}`;
  return (
    <FormDialog
      danger
      title={`Merge ${seat.name}`}
      description="The seat that stays gets its sessions, memories, mail, tokens and checkout, and answers to its name. This cannot be undone."
      action="Merge"
      disabled={alike.length === 0}
      send={(form) => api("POST", `/seats/${seat.id}/merge`, { into: form.get("into") })}
      onClose={onClose}
    >
      {alike.length === 0 ? (
        <Notice kind="info">
          There is no other {kind}. Only seats of one machine and harness can be merged.
        </Notice>
      ) : (
        <Field label="The seat that stays" hint={`Any ${kind}. It keeps its own settings.`}>
          <Select name="into" required defaultValue="">
            <option value="" disabled>
              Choose a seat
            </option>
            {alike.map(({ id, name, project }) => (
              <option key={id} value={id}>
                {name} ({project})
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}
