import { mkdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { noteProcess, runFolder } from "@/lib/delegation/start/process";
import { sessionsFolder } from "@/lib/hooks/client/session-files";
import type { Call } from "@/lib/link/link";
import { joinReplicas } from "@/lib/replicas/replica";
import { leavingToTwins } from "@/lib/replicas/twins";
import { onPostgres, openTestStore } from "@/tests/support/store";

test.runIf(onPostgres)(
  "of two servers that start together with different secrets, one is refused",
  async () => {
    const { runtime } = await openTestStore();
    const results = await Promise.allSettled(
      ["one", "another"].map((secret) => joinReplicas({ ...runtime, secret })),
    );
    for (const result of results) if (result.status === "fulfilled") result.value.leave();
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  },
);

test.runIf(onPostgres)(
  "beside another replica, a collector leaves alone what its home knows nothing of",
  async () => {
    const { runtime } = await openTestStore();
    const answer = { orders: [{ id: "wake" }], running: [{ id: "mine" }, { id: "theirs" }] };
    const call = leavingToTwins(runtime, vi.fn().mockResolvedValue(answer) as Call);
    const seen = async () =>
      [...(await call("orders", {})).orders, ...(await call("starts", { offer: null })).running].map(
        ({ id }) => id,
      );
    noteProcess(runFolder(runtime.home, "mine"), process.pid);

    onTestFinished((await joinReplicas(runtime)).leave);
    expect(await seen()).toEqual(["wake", "mine", "theirs"]);
    onTestFinished((await joinReplicas(runtime)).leave);
    expect(await seen()).toEqual(["mine"]);
    mkdirSync(sessionsFolder(runtime.env));
    expect(await seen()).toEqual(["wake", "mine"]);
  },
);
