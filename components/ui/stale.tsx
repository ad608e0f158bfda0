"use client";

import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, use } from "react";
import { ConnectionContext } from "@/components/data/connection";
import { Button } from "./button";
import { Ago } from "./time";
import { Toast } from "./toast";

interface StaleProps {
  error: Error;
  /** When the data on the page was fetched. */
  since?: number;
}

/** Several fetches often fail together. Only the first one's toast shows, and its button tries them all again. */
export function Stale({ error, since }: StaleProps): ReactNode {
  const client = useQueryClient();
  const retry = (): unknown =>
    client.refetchQueries({ type: "active", predicate: ({ state }) => state.error !== null });
  // The shell says this once for the whole page.
  if (use(ConnectionContext).state === "lost") return null;
  return (
    <Toast alert className="stale [.stale~&]:hidden">
      <span>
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
