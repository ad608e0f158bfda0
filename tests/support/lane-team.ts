import { join } from "node:path";
import { importPaths } from "@/lib/collector/import";
import { claimLane } from "@/lib/lanes/claim";
import { releaseLane } from "@/lib/lanes/release";
import { watchLanes } from "@/lib/lanes/settle";
import { listMessages } from "@/lib/mail/list";
import { recoverContext } from "@/lib/recovery/recover-context";
import { getSeatRow } from "@/lib/seats/find";
import { getSeat } from "@/lib/seats/roster";
import { restClient } from "./rest";
import { makeCheckout } from "./scene";
import { openTestStore, scratchFolder } from "./store";
import { appendTo, claudeSession, codexSession } from "./transcripts";

export const MINUTE = 60_000;

/** Agents with transcripts, each in a clone of acme/grid that is named after it. */
export async function openLaneTeam(env?: Record<string, string>) {
  const test = await openTestStore(env);
  const folder = scratchFolder();

  async function agent(name: string, prompt: string, { branch = "main", codex = false, dir = name } = {}) {
    const cwd = join(folder, dir);
    if (dir === name) makeCheckout(cwd, branch);
    const session = (codex ? codexSession : claudeSession)({ cwd, branch, now: test.runtime.now });
    const path = join(folder, "home", session.relativePath);
    const write = (...lines: string[]) => importPaths(test.system, [appendTo(path, ...lines)]);
    await write(session.start(), session.prompt(prompt), session.reply("Next: the empty case.", 30_000));
    const seat = await getSeatRow(test.store.read, name);
    const ctx = test.asSeat(seat, session.sessionId);
    return {
      seat,
      ctx,
      session,
      write,
      async edit(file: string) {
        await write(session.edit(file.startsWith("/") ? file : join(cwd, file)));
        await watchLanes(test.runtime);
      },
      claim: (lane: string) => claimLane(ctx, { lane }),
      release: (lane?: string) => releaseLane(ctx, { lane }),
      view: () => getSeat(test.system, { name }),
      recover: () => recoverContext(ctx, {}),
      async subjects() {
        return ((await listMessages(ctx, {})).messages ?? []).map(({ subject }) => subject);
      },
    };
  }
  const admin = restClient(test.runtime, await test.tokenFor({ kind: "script", role: "admin" }));
  return { ...test, agent, admin };
}
