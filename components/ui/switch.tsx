"use client";

import { Switch as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

export function Switch(props: ComponentProps<typeof Primitive.Root>): ReactNode {
  return (
    <Primitive.Root
      {...props}
      className="flex h-4.5 w-8 shrink-0 items-center rounded-full bg-line-strong px-0.5 transition-colors disabled:cursor-not-allowed disabled:opacity-50 data-[state=checked]:bg-ink"
    >
      <Primitive.Thumb className="size-3.5 rounded-full bg-surface shadow-sm transition-transform data-[state=checked]:translate-x-3.5" />
    </Primitive.Root>
  );
}
