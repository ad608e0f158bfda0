import type { ReactNode } from "react";
import { levelLook } from "@/components/health/looks";
import { Field, Select } from "@/components/ui/field";
import { POLICY_LEVELS, type Policies, type PolicyKind } from "@/lib/policies/views";

const ACTIONS: Record<PolicyKind, string> = {
  refresh: "Refresh",
  checkpoint: "Checkpoint",
  recover: "Recover",
  compact: "Compact",
};

export function readPolicies(form: FormData): Record<string, FormDataEntryValue | null> {
  const shown = POLICY_LEVELS.filter((level) => form.has(`policy-${level}`));
  return Object.fromEntries(shown.map((level) => [level, form.get(`policy-${level}`) || null]));
}

export function PolicyFields({ policies }: { policies: Policies }): ReactNode {
  return (
    <fieldset className="grid gap-x-4 gap-y-3 sm:grid-cols-3">
      <legend className="font-semibold">Policies</legend>
      <p className="col-span-full text-muted text-xs">
        An action that runs by itself, once each time a live session reaches the level.
      </p>
      {POLICY_LEVELS.map((level) => (
        <Field key={level} label={`On ${levelLook(level).label.toLowerCase()}`}>
          <Select name={`policy-${level}`} defaultValue={policies[level] ?? ""}>
            <option value="">Nothing</option>
            {Object.entries(ACTIONS).map(([kind, label]) => (
              <option key={kind} value={kind}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      ))}
    </fieldset>
  );
}
