"use client";

import { Check, ChevronDown, Keyboard, LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { capitalise } from "@/components/ui/format";
import { MENU_ITEM, Menu, usePopup } from "@/components/ui/popup";
import { leave } from "./leave";
import { useOverlay } from "./overlays";
import { applyTheme, parseTheme, THEMES } from "./theme";

const ITEM = `${MENU_ITEM} justify-between`;

export function AccountMenu(): ReactNode {
  const me = useMe();
  const show = useOverlay();
  const { trigger, opened } = usePopup("menu");

  function showKeys(): void {
    // The sheet hands focus back to what held it, and the menu will be gone by then.
    opened?.anchor.focus();
    show("keys");
  }

  return (
    <>
      <button
        type="button"
        {...trigger}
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
      </button>
      {opened && (
        <Menu {...opened} label="Account" className="w-52">
          {(Parts) => (
            <>
              <Parts.Label className="px-2 py-1.5">
                <span className="block truncate font-medium">{me.name}</span>
                <span className="text-muted text-xs">{capitalise(me.role)}</span>
              </Parts.Label>
              <Parts.Separator className="my-1 border-t" />
              <Parts.RadioGroup
                value={parseTheme(document.documentElement.dataset.theme)}
                onValueChange={(value) => applyTheme(parseTheme(value))}
              >
                {THEMES.map((option) => (
                  <Parts.RadioItem key={option} value={option} className={ITEM}>
                    {capitalise(option)} theme
                    <Parts.ItemIndicator>
                      <Check aria-hidden className="size-3.5" />
                    </Parts.ItemIndicator>
                  </Parts.RadioItem>
                ))}
              </Parts.RadioGroup>
              <Parts.Separator className="my-1 border-t" />
              <Parts.Item className={ITEM} onSelect={showKeys}>
                Keyboard keys
                <Keyboard aria-hidden className="size-3.5 text-muted" />
              </Parts.Item>
              <Parts.Item className={ITEM} onSelect={leave}>
                Sign out
                <LogOut aria-hidden className="size-3.5 text-muted" />
              </Parts.Item>
            </>
          )}
        </Menu>
      )}
    </>
  );
}
