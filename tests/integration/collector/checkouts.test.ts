import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readCheckout } from "@/lib/collector/checkout-state";
import { createCheckoutReporter } from "@/lib/collector/checkouts";
import { importPaths } from "@/lib/collector/import";
import { localMachine } from "@/lib/link/local";
import { addSeat } from "@/lib/seats/add";
import { runGit, scratchRepository } from "../../support/git";
import { importLines, sessionRow, ticking } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession } from "../../support/transcripts";

describe("checkout reports", () => {
  it("cover live sessions and seats added with a folder, and are kept fresh", async () => {
    const { system, store, clock } = await openTestStore();
    const [live, over] = [
      scratchRepository("https://me:hunter2hunter2@github.com/acme/widgets"),
      scratchRepository(),
    ];
    await importLines(system, claudeSession({ cwd: live, now: ticking() }).prompt("Hello"));
    await importLines(system, claudeSession({ cwd: over, now: ticking("2026-01-01") }).prompt("Hello"));
    await addSeat(system, { name: "ada", harness: "codex", dir: join(over, "gone") });
    const report = createCheckoutReporter(localMachine(system));
    await report();
    runGit(live, "switch", "-c", "topic");
    writeFileSync(join(live, "naïve name.txt"), "");
    clock.advance(61_000);
    await report();

    const rows = await store.read.checkout.findMany();
    expect(Object.fromEntries(rows.map((row) => [row.dir, row.report]))).toEqual({
      [join(over, "gone")]: { exists: false, git: null, direction: [] },
      [live]: {
        exists: true,
        git: {
          remoteUrl: "https://github.com/acme/widgets",
          branch: "topic",
          defaultBranch: null,
          uncommitted: ["naïve name.txt"],
          recentCommits: [expect.objectContaining({ subject: "Add the rules" })],
        },
        direction: [{ path: "AGENTS.md", text: "Run the tests first.\n", changedAt: expect.any(String) }],
      },
    });
  });

  it("follow a session into another worktree", async () => {
    const { system } = await openTestStore();
    const root = scratchRepository();
    const worktree = join(root, "..", "topic");
    runGit(root, "worktree", "add", worktree);
    const agent = claudeSession({ cwd: root });
    const path = await importLines(system, agent.prompt("Hello"));
    await importPaths(system, [appendTo(path, agent.prompt("Move").replace(root, worktree))]);
    await createCheckoutReporter(localMachine(system))();

    expect(await sessionRow(system, agent.sessionId)).toMatchObject({
      checkoutDir: worktree,
      seat: { dir: root },
    });
  });

  it("run no command that the repository's config names, and follow no link out of it", async () => {
    const root = scratchRepository();
    const marker = (name: string) => join(root, "..", name);
    writeFileSync(join(root, ".gitattributes"), "*.md filter=a=b\n");
    runGit(root, "config", "filter.a=b.clean", `touch ${marker("filter")}; cat`);
    runGit(root, "config", "filter.a=b.required", "true");
    runGit(root, "config", "core.fsmonitor", `touch ${marker("monitor")}; false`);
    writeFileSync(join(root, "AGENTS.md"), "Run the tests later.\n");
    symlinkSync(appendTo(join(scratchFolder(), "private"), "Not for agents"), join(root, "VISION.md"));
    const ran = () => ["filter", "monitor"].filter((name) => existsSync(marker(name)));

    const { git, direction } = await readCheckout(root);
    expect(git?.uncommitted).toContain("AGENTS.md");
    expect(direction.map(({ path }) => path)).toEqual(["AGENTS.md"]);
    expect(ran()).toEqual([]);
    runGit(root, "status");
    expect(ran()).toEqual(["filter", "monitor"]);
  });
});
