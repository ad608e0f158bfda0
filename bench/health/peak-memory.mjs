// Preloaded into a measured process, to report its peak resident size in kilobytes.
process.on("exit", () => console.error(process.resourceUsage().maxRSS));
