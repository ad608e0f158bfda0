import clsx from "clsx";
import { Check, Minus } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type CheckboxProps = ComponentProps<"input"> & { "aria-label": string; checked: boolean; mixed?: boolean };

/** Without a visible label. What can be pressed is larger than the box, for a thumb. */
export function Checkbox({ mixed = false, className, ...rest }: CheckboxProps): ReactNode {
  const Mark = mixed ? Minus : rest.checked && Check;
  return (
    <label className={clsx("relative -m-2 flex shrink-0 cursor-pointer p-2", className)}>
      <input
        type="checkbox"
        ref={(box) => {
          if (box) box.indeterminate = mixed;
        }}
        className={clsx(
          "size-3.5 cursor-pointer appearance-none rounded-sm border forced-colors:appearance-auto",
          Mark ? "border-accent bg-accent" : "border-muted/75 bg-surface",
        )}
        {...rest}
      />
      {Mark && (
        <Mark
          aria-hidden
          strokeWidth={3}
          className="pointer-events-none absolute inset-0 m-auto size-2.5 text-surface forced-colors:hidden"
        />
      )}
    </label>
  );
}
