import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { localSettingsPath } from "@/lib/client/local-settings";
import { createFollower } from "@/lib/collector/follower";
import { ownShelf } from "@/lib/collector/shelf";
import { eventually, turnsOf } from "../../support/record";
import { openTestStore, scratchFolder } from "../../support/store";
import { appendTo, claudeSession } from "../../support/transcripts";

test("sessions in an excluded folder go unread for as long as it is excluded", async () => {
  const { system, runtime } = await openTestStore();
  const folder = scratchFolder();
  const agents = ["client/app", "clients"].map((name) => claudeSession({ cwd: join(folder, name) }));

  /** Each agent writes a prompt under the settings. Returns all that has been archived. */
  async function promptsUnder(settings: string, word: string) {
    writeFileSync(localSettingsPath(runtime.env), settings);
    const begun = new Set<string>();
    const follower = await createFollower(
      system.env,
      ownShelf(system),
      async (path) => begun.add(path).size > 0,
    );
    for (const [index, agent] of agents.entries()) {
      follower.look(appendTo(join(folder, agent.relativePath), agent.prompt(word + index)));
    }
    await eventually(async () => expect(begun.size).toBe(agents.length));
    await follower.stop();
    return (await turnsOf(system)).map(({ prompt }) => prompt).sort();
  }
  const excluded = JSON.stringify({ exclude: [join(folder, "client")] });
  expect(await promptsUnder(excluded, "a")).toEqual(["a1"]);
  expect(await promptsUnder("{broken", "b")).toEqual(["a1"]);
  expect(await promptsUnder("{}", "c")).toEqual(["a0", "a1", "b0", "b1", "c0", "c1"]);
  expect(await promptsUnder(excluded, "d")).toEqual(["a0", "a1", "b0", "b1", "c0", "c1", "d1"]);
});
