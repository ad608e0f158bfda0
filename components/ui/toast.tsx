"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";

const TRAY = "toasts";

/** Stacks the toasts at the foot of the screen, so that nothing on the page moves to make room for them. */
export function ToastTray(): ReactNode {
  return (
    <div
      id={TRAY}
      // Each toast announces itself. An open dialog hides from screen readers all that lacks this attribute.
      aria-live="off"
      className="pointer-events-none fixed inset-x-3 bottom-[calc(var(--phone-nav)+var(--floating-bar)+0.75rem)] z-60 flex flex-col items-center gap-2"
    />
  );
}

interface ToastProps {
  alert?: boolean;
  className?: string;
  children: ReactNode;
}

/** It follows from something that happened in the browser, so the server never draws one. */
export function Toast({ alert, className, children }: ToastProps): ReactNode {
  return createPortal(
    <div
      role={alert ? "alert" : "status"}
      className={clsx(
        "pointer-events-auto flex items-center gap-3 rounded-lg border px-3 py-2 shadow-lg wrap-anywhere",
        alert ? "border-red/40 bg-red-soft" : "bg-surface",
        className,
      )}
    >
      {children}
    </div>,
    document.getElementById(TRAY) ?? document.body,
  );
}
