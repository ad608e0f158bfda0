/** In the order in which they are tried. */
export const WAKE_ROUTES = ["rewake", "codex-queue", "openclaw-gateway", "tmux", "webhook"] as const;
export type WakeRoute = (typeof WAKE_ROUTES)[number];

export const COMPACT_ROUTES = ["codex-control", "openclaw-gateway", "tmux"] as const;

/** Those that the collector carries out. A session's hook reports which of them it has. */
export const MACHINE_ROUTES = ["codex-queue", "codex-control", "openclaw-gateway", "tmux"] as const;
export type MachineRoute = (typeof MACHINE_ROUTES)[number];

export type Route = WakeRoute | MachineRoute;

export const ROUTE_LABELS: Readonly<Record<Route, string>> = {
  rewake: "Claude Code's rewake hook",
  "codex-queue": "codex queue",
  "codex-control": "Codex's control socket",
  "openclaw-gateway": "OpenClaw's gateway",
  tmux: "tmux",
  webhook: "the webhook",
};
