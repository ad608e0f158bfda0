import type { NextConfig } from "next";

const config: NextConfig = {
  // Gathers the part of Next that a built server needs, for scripts/package/pages.ts.
  output: "standalone",
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // Otherwise a lock file in a parent folder makes Next take that folder for the project.
  turbopack: { root: __dirname },
  experimental: {
    // Next would otherwise ask a server of its own about upgrades.
    agentUpgrade: false,
    // Each page is loaded at its first visit, which keeps an idle server small.
    preloadEntriesOnStart: false,
    // An installed copy's folder may be read-only.
    isrFlushToDisk: false,
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
  },
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
