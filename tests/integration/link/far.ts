import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Runtime } from "@/lib/core/context";
import { type RemoteOptions, runRemoteCollector } from "@/lib/link/run";
import { handleApi } from "@/lib/server/api";
import { serveHandler } from "../../support/serve-handler";
import { scratchFolder, type TestStore } from "../../support/store";

type Meddler = (path: string, body: string, answer: () => Promise<Response>) => Promise<Response> | undefined;

/** The machine `far`, with a HOME of its own, and between it and the server a proxy that the test can meddle with. */
export async function openFar(
  { runtime, tokenFor }: Pick<TestStore, "tokenFor"> & { runtime: Runtime },
  env: object = {},
) {
  let meddle: Meddler | null = null;
  let successor: { runtime: Runtime; token: string } | null = null;
  let held = new AbortController();
  const sent: { path: string; body: string }[] = [];
  const { url } = await serveHandler(async (request) => {
    const path = new URL(request.url).pathname.replace("/api/v1", "");
    const body = await request.clone().text();
    sent.push({ path, body });
    const headers = new Headers(request.headers);
    if (successor) headers.set("authorization", `Bearer ${successor.token}`);
    const passedOn = { headers, ...(path === "/collector/wait" && { signal: held.signal }) };
    const answer = () => handleApi(successor?.runtime ?? runtime, new Request(request, passedOn));
    return meddle?.(path, body, answer) ?? answer();
  });
  onTestFinished(() => held.abort());

  const userHome = scratchFolder();
  const claude = join(userHome, ".claude");
  mkdirSync(claude);
  const token = await tokenFor({ kind: "machine", host: "far" });
  const home = join(userHome, ".watchbill");
  const machineEnv = { HOME: userHome, PATH: process.env.PATH, ...env };
  function meddleWith(meddler: Meddler | null) {
    meddle = meddler;
    held.abort();
    held = new AbortController();
  }
  return {
    ...{ userHome, home, claude, token, url, sent, meddleWith },
    env: machineEnv,
    cutOff: () => meddleWith(async () => new Response("Bad gateway", { status: 502 })),
    /** Another store answers at the same address, as after a restore. */
    async replaceServer(next: TestStore) {
      successor = { runtime: next.runtime, token: await next.tokenFor({ kind: "machine", host: "far" }) };
      meddleWith(null);
    },
    async collect(more: Partial<RemoteOptions> = {}) {
      const collector = await runRemoteCollector({
        env: machineEnv,
        home,
        host: "far",
        url,
        token,
        watch: [claude],
        ...more,
      });
      onTestFinished(collector.stop);
      return collector;
    },
  };
}
