"use client";

import { createContext, type Dispatch, type ReactNode, type SetStateAction, use, useState } from "react";

type Overlay = "palette" | "keys" | null;
type Show = Dispatch<SetStateAction<Overlay>>;

const ShowContext = createContext<Show>(() => {});

export function useOverlay(): Show {
  return use(ShowContext);
}

/** What can be opened over any page. */
export function Overlays({ children }: { children: ReactNode }): ReactNode {
  const [, show] = useState<Overlay>(null);
  return <ShowContext value={show}>{children}</ShowContext>;
}
