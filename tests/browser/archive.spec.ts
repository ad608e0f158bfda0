import { createServer } from "node:net";
import { join } from "node:path";
import { setUpAdmin } from "../support/browser";
import { listen } from "../support/ports";
import { appendTo, claudeSession, codexSession, PIXEL } from "../support/transcripts";
import { expect, open, test } from "./fixtures";

test("a long session is filtered to, jumped through, searched and followed", async ({ page, server }) => {
  const session = claudeSession();
  const child = claudeSession({ sessionId: session.sessionId, agentId: "a1b2c3d" });
  const other = codexSession();
  const log = `${"a line of the log\n".repeat(1000)}the needle`;
  const work: Record<number, () => string> = {
    200: () =>
      [0, 1, 2, 3]
        .map((n) => session.command(`make ${n}`, { failed: n === 2, output: n === 2 ? "No rule" : "" }))
        .join(""),
    300: () =>
      session.compaction(160_000) + session.tool("Task", { prompt: "Look around" }, "agentId: a1b2c3d"),
    400: () => session.command("cat log", { output: log }),
    450: () => session.edit("/src/needle.ts"),
  };
  const turns = Array.from(
    { length: 500 },
    (_, n) => session.prompt(`Question ${n}`) + (work[n]?.() ?? "") + session.reply(`Answer ${n}`, 20_000),
  );
  const file = appendTo(join(server.home, "in/long.jsonl"), ...turns, "{torn\n");
  appendTo(join(server.home, "in/child.jsonl"), child.prompt("Look around"));
  appendTo(join(server.home, "in/other.jsonl"), other.start(), other.prompt("Another matter"));
  await server.cli(["import", join(server.home, "in")]);
  await setUpAdmin(page, server);
  const sessions = page.getByRole("navigation", { name: "Sessions" });
  const transcript = page.getByRole("region", { name: "Transcript" });
  const said = (text: string) => transcript.getByText(text, { exact: true });
  const current = transcript.locator("[aria-current]");

  await test.step("filters live in the address", async () => {
    await open(page, `${server.url}/archive`);
    await expect(sessions).toContainText("Another matter");
    await sessions.getByRole("button", { name: "Filter" }).click();
    await sessions.getByLabel("Has compactions").click();
    await expect(sessions).not.toContainText("Another matter");
    await sessions.getByRole("link", { name: /Question 0/ }).click();
    await expect(page).toHaveURL(/\/archive\/[\w-]+\?compacted=true$/);
    await expect(sessions.getByRole("list", { name: "Sub-agents" })).toContainText("Look around");
    await expect(page.getByText("Not shown: 1 line torn.")).toBeVisible();
    await expect(said("Answer 0")).toBeInViewport();
    await expect(said("20k of 160k").first()).toBeVisible();
    await expect(said("Answer 100")).toHaveCount(0);
  });

  await test.step("keys and the map jump, and the address leads back", async () => {
    await page.keyboard.press("e");
    await expect(current.getByText("No rule")).toBeInViewport();
    await page.keyboard.press("c");
    await expect(current.getByRole("link", { name: "See what it dropped" })).toHaveAttribute(
      "href",
      /\/compactions\/609$/,
    );
    await page.reload();
    await expect(current.getByText("Compacted automatically")).toBeInViewport();
    await expect(transcript.getByRole("link", { name: /Sub-agent.*Look around/ })).toBeInViewport();
    await page.getByRole("slider", { name: "Map of the session" }).click();
    await expect(current.getByText(/^Question 25\d$/)).toBeInViewport();
  });

  await test.step("find reaches past what was clipped", async () => {
    await page.getByLabel("Find in transcript").fill("NEEDLE");
    await expect(page.getByText("1 of 2")).toBeVisible();
    const matchInSight = () => {
      const [range] = CSS.highlights.get("current") ?? [];
      const top = (range as Range | undefined)?.getBoundingClientRect().top ?? -1;
      return top > 0 && top < innerHeight && String(range);
    };
    await expect.poll(() => page.evaluate(matchInSight)).toBe("needle");
    await page.keyboard.press("Enter");
    await expect(current.locator("ins")).toHaveText("b");
  });

  await test.step("it follows, but not a reader who has scrolled up", async () => {
    const append = (text: string) => server.cli(["import", appendTo(file, session.reply(text, 30_000))]);
    await page.getByRole("button", { name: "Jump to the end" }).click();
    await append("Later");
    await expect(said("Later")).toBeInViewport();
    await transcript.evaluate((box) => box.scrollBy(0, -600));
    await expect(page.getByRole("button", { name: "Follow" })).toBeVisible();
    const before = await said("Answer 494").boundingBox();
    await append("Latest");
    await expect(page.getByRole("slider")).toHaveAttribute("aria-valuemax", "1017");
    expect(await said("Answer 494").boundingBox()).toEqual(before);
    await page.getByRole("button", { name: "Follow" }).click();
    await expect(said("Latest")).toBeInViewport();
  });
});

test.describe(() => {
  // Without the Content-Security-Policy, which would hide a fault behind its own refusal.
  test.use({ bypassCSP: true, viewport: { width: 1280, height: 2400 } });

  test("nothing in a transcript runs script or loads anything", async ({ page, server }) => {
    let connections = 0;
    const listener = createServer((socket) => {
      connections++;
      socket.destroy();
    }).unref();
    const remote = await listen(listener);
    const run = "console.error('ran')";
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="${run}"><image href="${remote}/s"/></svg>`;
    const hostile = [
      `<script>${run}</script><img src="${remote}/i" onerror="${run}"><iframe src="${remote}/f"></iframe>`,
      `<link rel="stylesheet" href="${remote}/l"><style>@import "${remote}/c"</style>${svg}`,
      `![a](${remote}/m) ![b][ref] ![c](data:image/svg+xml;base64,${btoa(svg)}) ![d](/api/v1/me)`,
      `[script](javascript:${run}) [data](data:text/html,x) [local](/api/auth/signout) [web](${remote}/a)`,
      `[ref]: ${remote}/r`,
      `\`\`\`html\n<img src="${remote}/h">\n\`\`\`\n\`\`\`constructor\nx\n\`\`\``,
    ].join("\n\n");
    const session = claudeSession();
    const lines = [
      session.showPictures(hostile, PIXEL, btoa(svg), `${remote}/p.png`, PIXEL.slice(0, 40)),
      session.reply(hostile, 20_000),
      session.tool(svg, { command: hostile }, hostile),
      session.tool("Write", { file_path: `${svg}.html`, content: hostile }, "ok"),
    ];
    await server.cli(["import", appendTo(join(server.home, "hostile.jsonl"), ...lines)]);
    await setUpAdmin(page, server);
    const heard: string[] = [];
    page.on("console", (message) => heard.push(message.text()));
    page.on("pageerror", (error) => heard.push(error.message));
    page.on("request", (request) => request.url().startsWith(`${server.url}/`) || heard.push(request.url()));

    await open(page, `${server.url}/archive/${session.sessionId}`);
    const transcript = page.getByRole("region", { name: "Transcript" });
    for (const name of [/^<svg/, /^Write/]) await transcript.getByRole("button", { name }).click();
    await expect(transcript.locator("ins .hljs-name").first()).toBeVisible();
    await transcript.getByText("script", { exact: true }).first().click();
    await expect(transcript.getByText(/^This image is damaged/)).toHaveCount(2);
    await expect(transcript.getByText("This image is not in the transcript")).toBeVisible();
    await expect(page.locator("main img")).toHaveJSProperty("naturalWidth", 1);
    await expect(
      page.locator("main").locator("script, iframe, link, image, [onload], [onerror]"),
    ).toHaveCount(0);
    await expect(transcript.locator(".markdown a")).toHaveAttribute("href", `${remote}/a`);
    expect({ heard, connections }).toEqual({ heard: [], connections: 0 });
    listener.close();
  });
});
