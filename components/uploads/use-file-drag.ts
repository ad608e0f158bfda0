import { useEffect, useEffectEvent, useState } from "react";

/** Takes files that are dropped anywhere in the window. True while some are held over it. */
export function useFileDrag(onDrop: (files: File[]) => void): boolean {
  const [over, setOver] = useState(false);
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    // Each element that the pointer crosses reports an enter and a leave.
    let depth = 0;
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        depth = Math.max(0, { dragenter: depth + 1, dragover: depth, dragleave: depth - 1, drop: 0 }[type]);
        setOver(depth > 0);
        if (type === "drop") dropped([...event.dataTransfer.files]);
      };
      window.addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return over;
}
