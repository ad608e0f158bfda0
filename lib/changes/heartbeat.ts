/** How often an idle change stream speaks. A page that hears nothing for much longer has lost it. */
export const HEARTBEAT_MS = 5_000;
