"use client";

import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { Button } from "./button";
import { Toast } from "./toast";

/**
 * A dialog whose code is fetched when it is first opened. If the server is down or has been upgraded, it says
 * so, where React's own `lazy` would take the whole page down.
 */
export function lazyDialog<Props extends { onClose(): void }>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: called once for each dialog, at module level, as `lazy` is
  return function LazyDialog(props: Props): ReactNode {
    const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (state !== "failed") return null;
    return (
      <Toast alert>
        This could not be opened. Check that Watchbill is running, and reload the page.
        <Button data-unloaded size="sm" onClick={props.onClose}>
          Close
        </Button>
      </Toast>
    );
  };
}
