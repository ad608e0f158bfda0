import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { Field, Input } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import type { DirectoryEntry } from "@/lib/seats/views";

export function RenameDialog({ seat, onClose }: { seat: DirectoryEntry; onClose(): void }): ReactNode {
  return (
    <FormDialog
      title={`Rename ${seat.name}`}
      description="Mail and links to its former names keep reaching it."
      action="Rename"
      send={(form) => api("PATCH", `/seats/${seat.id}`, { newName: form.get("name") })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" required maxLength={64} defaultValue={seat.name} />
      </Field>
    </FormDialog>
  );
}
