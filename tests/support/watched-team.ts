import { join } from "node:path";
import type { Role } from "@/lib/auth/caller";
import { importPaths } from "@/lib/collector/import";
import { restClient } from "./rest";
import { openTestStore, scratchFolder } from "./store";
import { appendTo, claudeSession } from "./transcripts";

/** A store whose seats come from transcripts, with a REST client for each kind of caller. */
export async function openWatchedTeam() {
  const opened = await openTestStore();
  const folder = scratchFolder();

  /** A session in a folder called `name`, which so becomes its seat's name. */
  function session(name: string, options: Parameters<typeof claudeSession>[0] = {}) {
    const cwd = join(folder, name);
    const builder = claudeSession({ cwd, now: opened.runtime.now, ...options });
    const path = join(folder, "home", builder.relativePath);
    const write = (...lines: string[]) => importPaths(opened.system, [appendTo(path, ...lines)]);
    const passing = () => Array.from({ length: 5 }, () => builder.command("npm test")).join("");
    return {
      ...builder,
      cwd,
      write,
      /** One finished turn, with enough in it to be assessed. */
      turn: (prompt: string, reply: string, tokens: number) =>
        write(builder.prompt(prompt), passing(), builder.reply(reply, tokens)),
      fail: () =>
        write(
          ...[1, 2, 3].map(() =>
            builder.command("npm test", { failed: true, output: "Error: the shard is red" }),
          ),
        ),
    };
  }

  const restAs = async (role: Role) =>
    restClient(opened.runtime, await opened.tokenFor({ kind: "script", role }));
  const admin = await restAs("admin");

  async function seat(name: string) {
    const { id } = (await admin("GET", `/seats/${name}`)).body;
    return {
      ctx: opened.asSeat({ id, name }),
      rest: restClient(opened.runtime, await opened.tokenFor({ kind: "seat", seatId: id })),
    };
  }
  return { ...opened, session, restAs, admin, seat };
}
