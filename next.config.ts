import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // Otherwise a lock file in a parent folder makes Next take that folder for the project.
  turbopack: { root: __dirname },
  // Next would otherwise ask a server of its own about upgrades.
  experimental: { agentUpgrade: false },
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
