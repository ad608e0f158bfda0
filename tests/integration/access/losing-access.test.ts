import { expect, onTestFinished, test } from "vitest";
import { changeRole } from "@/lib/auth/people/manage";
import { recordChange } from "@/lib/changes/record";
import { asSystem } from "@/lib/core/context";
import { openRuntime } from "@/lib/core/open-runtime";
import { handleApi } from "@/lib/server/api";
import { openTestStore } from "../../support/store";
import { credentials } from "./callers";
import { markTeam, SESSION } from "./marked-team";

const SERVER = "http://127.0.0.1:4747";

/** Requests go to one runtime, and access is taken away through another, as on a second replica. */
async function twoServers() {
  const { runtime } = await openTestStore();
  const elsewhere = (await openRuntime(runtime.env)).runtime;
  onTestFinished(() => elsewhere.store.close());
  const send = (path: string, headers: Record<string, string>, body?: BodyInit) => {
    const init = { method: body ? "POST" : "GET", headers, body, duplex: "half" };
    return handleApi(runtime, new Request(`${SERVER}/api${path}`, init));
  };
  return { runtime, elsewhere, send, ...credentials(elsewhere, SERVER) };
}

test("a stream ends with its token, its person, their role or their password, and with nobody else's", async () => {
  const { elsewhere, send, token, person } = await twoServers();
  const [script, leaver, forgetful, demoted, bystander] = [
    await token({ kind: "script", role: "viewer" }),
    await person("leaver", "viewer"),
    await person("forgetful", "viewer"),
    await person("demoted", "reader"),
    await person("bystander", "viewer"),
  ];
  const kept = (await send("/v1/changes", bystander.headers)).body!.pipeThrough(new TextDecoderStream());
  const losses = [
    [script, script.revoke],
    [leaver, leaver.remove],
    [forgetful, forgetful.changePassword],
    [demoted, () => changeRole(asSystem(elsewhere), { name: "demoted", role: "viewer" })],
  ] as const;
  for (const [{ headers }, lose] of losses) {
    const whole = (await send("/v1/changes", headers)).text();
    // Past the watch's first look, so that it is the change that ends the stream. Sooner would pass too.
    await new Promise((resolve) => setTimeout(resolve, 300));
    await lose();
    expect(await whole).toContain("event: ready");
  }

  await elsewhere.store.write((tx) => recordChange(tx, elsewhere, "mail", "still-heard"));
  let heard = "";
  for await (const text of kept) {
    heard += text;
    if (heard.includes("still-heard")) break;
  }
  expect(heard).toContain("still-heard");
});

test("a long poll is refused, a download broken off, and a body that was held back is not acted on", async () => {
  const { runtime, send, token } = await twoServers();
  const { seat, aim } = await markTeam(runtime);
  const { headers, revoke } = await token({ kind: "seat", seatId: seat.id });

  const poll = send("/v1/hooks/wait", headers, JSON.stringify(SESSION));
  const download = await send(`/v1${aim("/sessions/{id}/export")}`, headers);
  expect(download.headers.get("content-security-policy")).toMatch(/^default-src 'none';.* sandbox$/);
  const body = new TransformStream<string, string>();
  const mail = send("/v1/messages", headers, body.readable.pipeThrough(new TextEncoderStream()));
  const sending = body.writable.getWriter();
  await sending.write('{"to": "@third", "subject": "Late", ');

  await revoke();
  expect(await (await poll).json()).toMatchObject({ error: { message: expect.stringContaining("revoked") } });
  expect((await mail).status).toBe(401);
  await sending.write('"body": "Late"}');
  await sending.close();
  await expect(download.text()).rejects.toThrow("revoked");
  expect(await runtime.store.read.message.count({ where: { subject: "Late" } })).toBe(0);
});
