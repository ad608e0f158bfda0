"use client";

import {
  createContext,
  type Dispatch,
  type ReactNode,
  type SetStateAction,
  use,
  useEffect,
  useState,
} from "react";
import { lazyDialog } from "@/components/ui/lazy";

const Palette = lazyDialog(async () => (await import("@/components/palette/palette")).Palette);
const KeySheet = lazyDialog(async () => (await import("@/components/keys/key-sheet")).KeySheet);

type Overlay = "palette" | "keys" | null;
type Show = Dispatch<SetStateAction<Overlay>>;

const ShowContext = createContext<Show>(() => {});

export function useOverlay(): Show {
  return use(ShowContext);
}

/** A quick hand types before the palette's code has come. Those keys are kept for it, and are no shortcuts. */
function EagerPalette({ onClose }: { onClose(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  useEffect(() => {
    function keep(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey } = event;
      if (document.querySelector("[role=dialog], [data-unloaded]") || ctrlKey || metaKey) return;
      event.preventDefault();
      if (key === "Escape") onClose();
      if (key.length === 1) setTyped((before) => before + key);
    }
    document.addEventListener("keydown", keep, true);
    return () => document.removeEventListener("keydown", keep, true);
  }, [onClose]);
  return <Palette typed={typed} onClose={onClose} />;
}

/** Gives the focus back to what had it, however many dialogs have followed one another. */
function ReturnFocus(): ReactNode {
  const [opener] = useState(() => document.activeElement);
  useEffect(
    () => () => {
      setTimeout(() => document.activeElement === document.body && (opener as HTMLElement | null)?.focus());
    },
    [opener],
  );
  return null;
}

/** What can be opened over any page. */
export function Overlays({ children }: { children: ReactNode }): ReactNode {
  const [shown, show] = useState<Overlay>(null);
  const close = (): void => show(null);
  return (
    <ShowContext value={show}>
      {children}
      {shown && <ReturnFocus />}
      {shown === "palette" && <EagerPalette onClose={close} />}
      {shown === "keys" && <KeySheet onClose={close} />}
    </ShowContext>
  );
}
