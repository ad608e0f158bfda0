"use client";

import { type ReactNode, use } from "react";
import { ConnectionContext } from "@/components/data/connection";
import { Button } from "./button";
import { Ago } from "./time";
import { Toast } from "./toast";

interface StaleProps {
  error: Error;
  /** When the data on the page was fetched. */
  since?: number;
  retry(): unknown;
}

export function Stale({ error, since, retry }: StaleProps): ReactNode {
  // The shell says this once for the whole page.
  if (use(ConnectionContext).state === "lost") return null;
  return (
    <Toast alert>
      <span className="wrap-anywhere">
        <strong className="font-semibold">Out of date.</strong> {error.message}{" "}
        {since ? (
          <>
            What you see was fetched <Ago at={new Date(since).toISOString()} />.
          </>
        ) : null}
      </span>
      <Button size="sm" onClick={retry}>
        Try again
      </Button>
    </Toast>
  );
}
