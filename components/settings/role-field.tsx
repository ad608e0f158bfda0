"use client";

import { type ReactNode, useState } from "react";
import { ROLE_MEANING } from "@/components/access/roles";
import { Field, Select } from "@/components/ui/field";
import { capitalise } from "@/components/ui/format";
import type { Role } from "@/lib/auth/caller";

export function RoleOptions(): ReactNode {
  return Object.keys(ROLE_MEANING).map((role) => (
    <option key={role} value={role}>
      {capitalise(role)}
    </option>
  ));
}

export function RoleField(): ReactNode {
  const [role, setRole] = useState<Role>("viewer");
  return (
    <Field label="Role" hint={ROLE_MEANING[role]}>
      <Select name="role" value={role} onChange={(event) => setRole(event.target.value as Role)}>
        <RoleOptions />
      </Select>
    </Field>
  );
}
