import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import type { Thresholds } from "@/lib/health/model";

interface Setting {
  label: string;
  /** Shares are stored from 0 to 1, and typed as percentages. */
  scale: 1 | 100;
  min: number;
  max?: number;
}

const SETTINGS: Record<keyof Thresholds, Setting> = {
  tokenShare: { label: "Token use: yellow above (% of limit)", scale: 100, min: 1, max: 100 },
  criticalTokenShare: { label: "Token use: orange above (% of limit)", scale: 100, min: 1, max: 100 },
  depthTurns: { label: "Depth: turns since a compaction", scale: 1, min: 1 },
  staleAfterTurns: { label: "Stale files: turns untouched", scale: 1, min: 1 },
  repeatedErrors: { label: "Repeated errors: failures in a row", scale: 1, min: 1, max: 20 },
  toolFailureShare: { label: "Tool failure rate: above (%)", scale: 100, min: 1, max: 100 },
  driftSimilarity: { label: "Drift by words: similarity below (0 to 1)", scale: 1, min: 0, max: 1 },
  driftCosine: { label: "Drift by embeddings: cosine below (0 to 1)", scale: 1, min: 0, max: 1 },
};
const ENTRIES = Object.entries(SETTINGS) as [keyof Thresholds, Setting][];

function typed(value: number | undefined, scale: number): string {
  return value === undefined ? "" : String(Number((value * scale).toFixed(4)));
}

export function describeThresholds(own: Partial<Thresholds>): string[] {
  return ENTRIES.flatMap(([name, { label, scale }]) =>
    own[name] === undefined
      ? []
      : `${label.replace(/ \(.*/, "")} ${typed(own[name], scale)}${scale === 100 ? "%" : ""}`,
  );
}

/** A field that is left empty inherits its value, which it shows as its placeholder. */
export function ThresholdFields({
  own,
  inherited,
  disabled,
}: {
  own: Partial<Thresholds>;
  inherited: Thresholds;
  disabled?: boolean;
}): ReactNode {
  return ENTRIES.map(([name, { label, scale, min, max }]) => {
    return (
      <Field key={name} label={label}>
        <Input
          name={name}
          type="number"
          min={min}
          max={max}
          step={scale === 1 && max !== 1 ? 1 : "any"}
          defaultValue={typed(own[name], scale)}
          placeholder={typed(inherited[name], scale)}
          disabled={disabled}
        />
      </Field>
    );
  });
}

export function readThresholds(form: FormData): Partial<Thresholds> {
  const filled = ENTRIES.filter(([name]) => form.get(name));
  return Object.fromEntries(filled.map(([name, { scale }]) => [name, Number(form.get(name)) / scale]));
}
