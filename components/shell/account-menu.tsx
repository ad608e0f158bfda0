"use client";

import { Check, ChevronDown, Keyboard, LogOut } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { useMe } from "@/components/data/me";
import { capitalise } from "@/components/ui/format";
import { leave } from "./leave";
import { useOverlay } from "./overlays";
import { applyTheme, parseTheme, THEMES, type Theme } from "./theme";

const ITEM =
  "flex h-8 cursor-pointer items-center justify-between rounded px-2 outline-none data-highlighted:bg-subtle";

export function AccountMenu(): ReactNode {
  const me = useMe();
  const show = useOverlay();
  const trigger = useRef<HTMLButtonElement>(null);
  const [theme, setTheme] = useState<Theme>("system");

  function showKeys(): void {
    // The sheet hands focus back to what held it, and the menu will be gone by then.
    trigger.current?.focus();
    show("keys");
  }

  return (
    <DropdownMenu.Root
      modal={false}
      onOpenChange={() => setTheme(parseTheme(document.documentElement.dataset.theme))}
    >
      <DropdownMenu.Trigger
        ref={trigger}
        aria-label={`Account: ${me.name}`}
        className="flex h-8 items-center gap-1.5 rounded-md px-1 hover:bg-subtle"
      >
        <span
          aria-hidden
          className="grid size-6 place-items-center rounded-full border bg-subtle font-medium text-xs uppercase"
        >
          {[...me.name][0]}
        </span>
        <ChevronDown aria-hidden className="size-3.5 text-muted max-lg:hidden" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          className="z-50 w-52 rounded-lg border bg-surface p-1 shadow-lg"
        >
          <DropdownMenu.Label className="px-2 py-1.5">
            <span className="block truncate font-medium">{me.name}</span>
            <span className="text-muted text-xs">{capitalise(me.role)}</span>
          </DropdownMenu.Label>
          <DropdownMenu.Separator className="my-1 border-t" />
          <DropdownMenu.RadioGroup value={theme} onValueChange={(value) => applyTheme(parseTheme(value))}>
            {THEMES.map((option) => (
              <DropdownMenu.RadioItem key={option} value={option} className={ITEM}>
                {capitalise(option)} theme
                <DropdownMenu.ItemIndicator>
                  <Check aria-hidden className="size-3.5" />
                </DropdownMenu.ItemIndicator>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
          <DropdownMenu.Separator className="my-1 border-t" />
          <DropdownMenu.Item className={ITEM} onSelect={showKeys}>
            Keyboard keys
            <Keyboard aria-hidden className="size-3.5 text-muted" />
          </DropdownMenu.Item>
          <DropdownMenu.Item className={ITEM} onSelect={leave}>
            Sign out
            <LogOut aria-hidden className="size-3.5 text-muted" />
          </DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
