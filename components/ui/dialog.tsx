"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

interface DialogProps {
  title: string;
  description: ReactNode;
  wide?: boolean;
  /** For a form, whose text a stray click must not throw away. */
  keepOnOutsideClick?: boolean;
  footer?: ReactNode;
  onClose(): void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  wide,
  keepOnOutsideClick,
  footer,
  onClose,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay
          className="fixed inset-0 z-40 bg-scrim"
          // The second half of the double click that opened it lands here too.
          onClick={(event) => event.detail < 2 && !keepOnOutsideClick && onClose()}
        />
        <Primitive.Content
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx(
            "fixed inset-x-3 top-[5dvh] z-50 mx-auto flex max-h-[90dvh] flex-col rounded-xl border bg-surface shadow-2xl outline-none",
            wide ? "max-w-3xl" : "max-w-md sm:top-[15dvh] sm:max-h-[80dvh]",
          )}
        >
          <header className={clsx("py-4 pr-14 pl-5", children && "border-b")}>
            <Primitive.Title className="font-semibold text-lg wrap-anywhere">{title}</Primitive.Title>
            <Primitive.Description className="mt-0.5 text-muted wrap-anywhere">
              {description}
            </Primitive.Description>
          </header>
          {children && <div className="min-h-0 overflow-y-auto p-5">{children}</div>}
          {footer && (
            <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
              {footer}
            </footer>
          )}
          <Primitive.Close asChild>
            <Button
              variant="ghost"
              size="sm"
              icon={X}
              aria-label="Close dialog"
              className="absolute top-3.5 right-3"
            />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
