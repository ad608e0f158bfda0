import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

type CheckboxProps = ComponentProps<"input"> & { "aria-label": string; mixed?: boolean };

/** Without a visible label. What can be pressed is larger than the box, for a thumb. */
export function Checkbox({ mixed = false, className, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={clsx("-m-2 flex shrink-0 cursor-pointer p-2", className)}>
      <input
        type="checkbox"
        ref={(box) => {
          if (box) box.indeterminate = mixed;
        }}
        className="size-3.5 cursor-pointer accent-accent"
        {...rest}
      />
    </label>
  );
}
