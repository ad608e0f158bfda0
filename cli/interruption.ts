/** Aborted by Ctrl+C or SIGTERM, so that a command can remove what it has half written. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupted.abort());
  return interrupted.signal;
}
