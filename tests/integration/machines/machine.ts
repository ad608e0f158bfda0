import { expect } from "vitest";
import { CLOCK_HEADER } from "@/lib/client/clock-header";
import { VERSION } from "@/lib/core/version";
import { BATCH_VERSION, type Cursor } from "@/lib/ingest/batch";
import { restClient } from "../../support/rest";
import type { TestStore } from "../../support/store";
import { claudeSession } from "../../support/transcripts";

/** Speaks to the REST handler as a collector would, by a clock that the test can put out. */
export async function machineOf(t: TestStore, host: string, offset = 0) {
  const rest = restClient(t.runtime, await t.tokenFor({ kind: "machine", host }));
  const clock = { offset };
  const now = () => new Date(t.runtime.now().getTime() + clock.offset);
  async function post(path: string, body: object) {
    const answer = await rest("POST", path, body, { [CLOCK_HEADER]: String(Date.now() + clock.offset) });
    expect(answer.body.error).toBeUndefined();
    return answer.body;
  }
  const standing = {
    version: VERSION,
    platform: "test",
    backlog: 0,
    spooled: { batches: 0, bytes: 0 },
    lagMs: 0,
    errors: [],
  };
  const beat = (report: object = {}) => post("/machines/heartbeats", { ...standing, ...report });

  function session(cwd = "/work/harbour") {
    const builder = claudeSession({ cwd, now });
    const { sessionId } = builder;
    const opening = {
      harness: "claude-code",
      sessionId,
      role: "main",
      parentSessionId: null,
      cwd,
      remoteUrl: null,
      checkout: null,
    };
    let follows: Cursor | null = null;
    async function send(...lines: string[]) {
      const text = lines.join("");
      const cursor = { offset: (follows?.offset ?? 0) + text.length, fingerprint: "f" };
      await post("/batches", {
        ...{
          version: BATCH_VERSION,
          path: `/t/${sessionId}.jsonl`,
          follows,
          cursor,
          opening: follows ? null : opening,
          stamp: null,
        },
        modifiedAt: now().getTime(),
        records: text.trimEnd().split("\n"),
        lost: { torn: 0, oversize: 0, undecodable: 0, tornTail: false },
      });
      follows = cursor;
    }
    const hook = (report: object) => post("/hooks", { harness: "claude-code", sessionId, ...report });
    return { ...builder, send, hook };
  }
  return { clock, now, beat, session };
}
