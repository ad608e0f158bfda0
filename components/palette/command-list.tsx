"use client";

import { Command as Primitive } from "cmdk";
import { Search, X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { useMe } from "@/components/data/me";
import { StateBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { type Command, type Effect, searchesFor } from "./commands";
import { findCommands } from "./find";

function Item({ command, onRun }: { command: Command; onRun(effect: Effect): void }): ReactNode {
  const { group, label, icon: Icon, detail, state, keys, effect } = command;
  return (
    <Primitive.Item
      value={`${group} ${label}`}
      onSelect={() => onRun(effect)}
      className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-accent-soft max-md:h-11"
    >
      <Icon aria-hidden className="size-4 shrink-0 text-muted" />
      <span className="truncate font-medium">{label}</span>{" "}
      {detail && <span className="min-w-0 flex-1 truncate text-muted text-xs">{detail}</span>}{" "}
      {state && <StateBadge look={state} />}
      {keys && (
        <span aria-hidden className="ml-auto flex gap-1 max-md:hidden">
          {keys.map((key, index) => (
            <Kbd key={keys.slice(0, index + 1).join()}>{key}</Kbd>
          ))}
        </span>
      )}
    </Primitive.Item>
  );
}

interface CommandListProps {
  commands: readonly Command[];
  typed: string;
  onType(typed: string): void;
  /** Stands below the list, in place of the keys. */
  note: ReactNode;
  onRun(effect: Effect): void;
  onClose(): void;
}

export function CommandList({ commands, typed, onType, note, onRun, onClose }: CommandListProps): ReactNode {
  const sought = typed.trim();
  const searches = searchesFor(useMe(), sought);
  const found = [
    ...findCommands(commands, sought),
    ...(sought ? [{ group: "Search", commands: searches }] : []),
  ];

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          className="fixed inset-x-3 top-3 z-50 mx-auto max-w-xl overflow-hidden rounded-xl border bg-surface shadow-2xl outline-none sm:top-[12dvh]"
        >
          <Dialog.Title className="sr-only">Command palette</Dialog.Title>
          <Primitive loop shouldFilter={false} vimBindings={false} label="Seat, page, action or search">
            <div className="flex h-12 items-center gap-2.5 border-b pr-2 pl-4">
              <Search aria-hidden className="size-4 shrink-0 text-muted" />
              <Primitive.Input
                value={typed}
                onValueChange={onType}
                maxLength={200}
                placeholder="A seat, a page, an action, or words to search for"
                className="h-full min-w-0 flex-1 text-ellipsis text-lg outline-none placeholder:text-muted sm:text-base"
              />
              <Button
                variant="ghost"
                size="sm"
                icon={X}
                aria-label="Close dialog"
                onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
                onClick={onClose}
              />
            </div>
            <Primitive.List
              label="Commands"
              className="max-h-[min(26rem,55dvh)] scroll-py-8 overflow-y-auto p-1.5"
            >
              {found.map(({ group, commands: some }) => (
                <Primitive.Group
                  key={group}
                  heading={
                    <span className="block px-2.5 pt-2 pb-1 font-medium text-muted text-xs">{group}</span>
                  }
                >
                  {some.map((command) => (
                    <Item key={command.label} command={command} onRun={onRun} />
                  ))}
                </Primitive.Group>
              ))}
            </Primitive.List>
          </Primitive>
          <p
            role="status"
            className="flex min-h-9 items-center gap-1.5 border-t px-4 py-1.5 text-muted text-xs"
          >
            {note || "Type an action and a seat, such as “recover” and its name."}
          </p>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
