"use client";

import { createContext } from "react";

export type Connection = { state: "connecting" | "live" } | { state: "lost"; since: string };

export const ConnectionContext = createContext<Connection>({ state: "connecting" });
