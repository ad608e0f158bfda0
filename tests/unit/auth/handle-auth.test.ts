import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { handleAuth } from "@/lib/auth/handle-auth";
import type { Runtime } from "@/lib/core/context";
import { LIMITS } from "@/lib/limits/limits";

// It loads only inside Next, and a refused form never reaches it.
vi.mock("next-auth", () => ({}));
vi.mock("@/lib/auth/next-auth-config", () => ({}));

test("the refusal of a long form ends, though its client has stopped sending", async () => {
  const patience = new AbortController();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(patience.signal);
  onTestFinished(() => timeout.mockRestore());
  const body = new PassThrough();
  body.write(Buffer.alloc(LIMITS.bodyBytes.form + 1));
  const init = { method: "POST", body, duplex: "half" } as unknown as RequestInit;
  const response = await handleAuth(
    {} as Runtime,
    new Request("http://localhost/api/auth/callback/password", init),
  );
  await new Promise(setImmediate);
  patience.abort();
  expect([response.status, (await response.json()).error.code]).toEqual([413, "too_large"]);
});
