import { expect, onTestFinished } from "vitest";
import type { Caller, Role } from "@/lib/auth/caller";
import { type Grant, issueToken } from "@/lib/auth/issue-token";
import { backgroundSettled } from "@/lib/core/background";
import { asSystem, type Context } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import { blankDatabase, scratchFolder } from "./databases";

export { onPostgres, scratchFolder } from "./databases";

/** A real, migrated store of the test's own, with a scratch home and a clock that moves only when told. */
export async function openTestStore(extraEnv: Record<string, string> = {}) {
  const env = {
    HOME: scratchFolder(),
    PATH: process.env.PATH,
    WATCHBILL_DATABASE_URL: await blankDatabase(),
    // Nothing listens here, so a test that forgets the stand-in cannot reach the real GitHub.
    GITHUB_API_URL: "http://127.0.0.1:1",
    ...extraEnv,
  };
  const opened = (await openRuntime(env)).runtime;
  onTestFinished(() => backgroundSettled().then(opened.store.close));

  // Files share workers, and one that had kept the other run's dialect would pass unnoticed.
  onTestFinished(({ task }) => expect(opened.store.dialect).toBe(task.file.projectName));

  let time = Date.parse("2026-12-25T06:00:00Z");
  const clock = {
    set(iso: string) {
      time = Date.parse(iso);
    },
    advance(ms: number) {
      time += ms;
    },
  };
  const runtime = { ...opened, now: () => new Date(time) };
  const system = asSystem(runtime);
  const as = (caller: Caller): Context => ({ ...runtime, caller });

  return {
    runtime,
    system,
    clock,
    as,
    store: runtime.store,
    asRole: (role: Role) => as({ kind: "script", id: `script-${role}`, name: `${role}-script`, role }),
    asSeat: (seat: { id: string; name: string }, sessionId: string | null = null) =>
      as({ kind: "seat", id: seat.id, name: seat.name, sessionId }),
    tokenFor: async (grant: Grant) =>
      (await runtime.store.write((tx) => issueToken(tx, system, grant, `test ${grant.kind}`))).token,
  };
}

export type TestStore = Awaited<ReturnType<typeof openTestStore>>;
