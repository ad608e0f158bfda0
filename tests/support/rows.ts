import type { Runtime } from "@/lib/core/context";

/** A bare seat, for tests of what does not depend on how seats come to be. */
export function insertSeat(
  runtime: Runtime,
  name: string,
  options: { repo?: string; host?: string; dir?: string } = {},
) {
  const key = options.repo ? `github.com/${options.repo}` : "default";
  const createdAt = runtime.now();
  const project = { key, name: options.repo ?? "default", repo: options.repo, createdAt };
  return runtime.store.write((tx) =>
    tx.seat.create({
      data: {
        name,
        harness: "claude-code",
        host: options.host ?? runtime.host,
        dir: options.dir,
        createdAt,
        project: { connectOrCreate: { where: { key }, create: project } },
      },
    }),
  );
}
