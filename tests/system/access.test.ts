import { expect, onTestFinished, test } from "vitest";
import { openRuntime } from "@/lib/core/open-runtime";
import { credentials, everyCaller, type TestCaller } from "../integration/access/callers";
import { kindsIn, MARKER, markTeam } from "../integration/access/marked-team";
import { PAGES, READERS } from "../integration/access/table";
import { scratchFolder } from "../support/databases";
import { startServer } from "../support/server";
import { startWebhookListener } from "../support/webhook-listener";

const QUICK = process.env.WATCHBILL_TEST_QUICK;

/** As the router asks when it is inside the signed-in shell already, so that the shell's own check does not run. */
const NAVIGATION = {
  rsc: "1",
  "next-router-state-tree": encodeURIComponent(
    JSON.stringify([
      "",
      { children: ["(app)", { children: ["elsewhere", { children: ["__PAGE__", {}] }] }] },
    ]),
  ),
};

/** A page that has begun to stream is sent elsewhere from within its body. */
async function load(url: string, headers: Record<string, string>) {
  const response = await fetch(url, { headers, redirect: "manual" });
  const text = await response.text();
  const location = response.headers.get("location");
  if (location?.includes("_rsc")) return load(new URL(location, url).href, headers);
  return { response, text, sentTo: location ?? /NEXT_REDIRECT;\w+;([^;]+)/.exec(text)?.[1] };
}

async function serveMarkedTeam() {
  const home = scratchFolder();
  const github = await startWebhookListener();
  const { runtime } = await openRuntime({ HOME: home, GITHUB_API_URL: github.url });
  onTestFinished(() => runtime.store.close().then(github.close));
  const team = await markTeam(runtime);
  const server = await startServer({ home });
  onTestFinished(server.stop);
  return { ...team, runtime, server, callers: await everyCaller(runtime, server.url, team.seat, team.other) };
}

test("each page is shown to the people in its row, with an agent's text for readers only", {
  timeout: 900_000,
}, async () => {
  const { runtime, server, callers, aim, seat } = await serveMarkedTeam();
  const tried: [string, TestCaller][] = Object.entries(callers).filter(
    ([name]) => !QUICK || ["anonymous", "viewer by cookie", "admin by cookie"].includes(name),
  );
  const marked = { html: new Set<string>(), payload: new Set<string>() };

  for (const [name, { as, byCookie, headers }] of tried) {
    const person = byCookie ? as : "anonymous";
    for (const [page, admitted] of Object.entries(PAGES)) {
      const what = `${page} as ${name}`;
      const html = await load(server.url + aim(page), headers);
      if (admitted.includes(person))
        expect.soft([html.response.status, html.sentTo], what).toEqual([200, undefined]);
      else
        expect
          .soft(html.sentTo, what)
          .toMatch(person === "anonymous" ? /^\/sign-in/ : /^\/(settings\/\w+|sign-in)?$/);

      const payload = await load(server.url + aim(page), { ...headers, ...NAVIGATION });
      expect.soft(payload.response.headers.get("content-type"), what).toBe("text/x-component");
      for (const [form, { text }] of Object.entries({ html, payload })) {
        if (READERS.includes(person)) for (const kind of kindsIn(text)) marked[form as "html"].add(kind);
        else
          expect
            .soft(text.toLowerCase().includes(MARKER), `${what}: ${form} has ${kindsIn(text)}`)
            .toBe(false);
        if (person === "anonymous") expect.soft(text, what).not.toContain(`"name":"${seat.name}"`);
      }
    }
  }
  for (const kinds of Object.values(marked)) expect([...kinds]).toContain("title");

  const { response, text } = await load(`${server.url}/`, callers["viewer by cookie"]!.headers);
  const policy = response.headers.get("content-security-policy")!;
  const nonce = /script-src 'self' 'nonce-([^']+)' 'strict-dynamic';/.exec(policy)![1];
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy.split("; ").filter((rule) => /unsafe|\*|:/.test(rule))).toEqual([
    "style-src-attr 'unsafe-inline'",
  ]);
  const tags = text.match(/<(?:script|style)\b[^>]*>/g)!;
  expect(tags.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);

  // Live updates tell a viewer of new mail but not its words, and end when another process removes the person.
  const viewer = await credentials(runtime, server.url).person("leaver", "viewer");
  const stream = await fetch(`${server.url}/api/v1/changes`, { headers: viewer.headers });
  const body = JSON.stringify({ to: `@${seat.name}`, subject: MARKER, body: MARKER });
  await fetch(`${server.url}/api/v1/messages`, { method: "POST", headers: callers.operator!.headers, body });
  let heard = "";
  let removed: Promise<unknown> | undefined;
  for await (const events of stream.body!.pipeThrough(new TextDecoderStream())) {
    heard += events;
    if (heard.includes('"topic":"mail"')) removed ??= viewer.remove();
  }
  expect(await removed).toEqual({ name: "leaver" });
  expect(heard).not.toContain(MARKER);
  expect(server.output()).not.toContain(MARKER);
});
