import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { addPerson, setUpAdmin, signIn } from "../support/browser";
import { connectMcp } from "../support/mcp";
import { appendTo, claudeSession } from "../support/transcripts";
import { startWebhookListener } from "../support/webhook-listener";
import { expect, open, test } from "./fixtures";

type Shown = { title: string; onclick(): void };
type Recording = Window & { shown?: Shown[] };

/** A headless browser shows no notifications, so they are recorded in its place. */
function recordNotifications() {
  const shown: Shown[] = [];
  class Recorded {
    static permission = "granted";
    static requestPermission = async () => "granted";
    onclick = () => {};
    close = () => {};
    title: string;
    constructor(title: string) {
      this.title = title;
      shown.push(this);
    }
  }
  Object.assign(window, { shown, Notification: Recorded });
}

const lineOf = (page: Page, name: string) =>
  page.getByRole("region", { name: "Needs you" }).getByRole("listitem").filter({ hasText: name });

test("each role sees who needs a person, an operator sees to them, and an incident alerts once", async ({
  page,
  context,
  browser,
  launch,
}) => {
  const folder = test.info().outputPath("transcripts");
  mkdirSync(folder);
  const server = await launch({ args: ["--watch", folder] });
  const webhook = await startWebhookListener();
  const { token } = JSON.parse((await server.cli(["token", "create", "--role", "admin", "--json"])).stdout);
  const rest = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const request = { method, headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(body) };
    return (await fetch(`${server.url}/api/v1${path}`, request)).json();
  };
  function agent(name: string) {
    const lines = claudeSession({ cwd: join(server.home, name) });
    return {
      ...lines,
      write: (...records: string[]) => appendTo(join(folder, lines.relativePath), ...records),
    };
  }
  const [cache, parser, docs] = [agent("cache"), agent("parser"), agent("docs")];
  docs.write(docs.prompt("Write the docs"), docs.reply("Done.", 20_000));
  await context.addInitScript(recordNotifications);
  await setUpAdmin(page, server);
  const other = await context.newPage();
  const shown = async () =>
    (
      await Promise.all(
        [page, other].map((tab) =>
          tab.evaluate(() => (window as Recording).shown?.map(({ title }) => title)),
        ),
      )
    ).flat();

  await test.step("an admin sets the webhook, tests it, and opts in to notifications", async () => {
    await open(page, `${server.url}/settings/alerts`);
    await page.getByRole("switch", { name: "Show notifications" }).click();
    await page.getByLabel("Webhook URL").fill(`${webhook.url}/s3cret`);
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("button", { name: "Send a test" }).click();
    await expect(page.getByRole("region", { name: "Recent deliveries" })).toContainText("SentTest message");
    await expect(page.getByLabel("New webhook URL")).toHaveValue("");
    await open(other, server.url);
    await expect(other.getByText("Nobody needs you")).toBeVisible();
  });

  const mcp = await connectMcp(server.url, (await rest("/seats", { name: "fresh", harness: "codex" })).token);
  await mcp.call("recover_context", {});
  await rest("/alerts", { kinds: { degraded: false } }, "PATCH");
  cache.write(
    cache.prompt("Add a cache"),
    cache.toolCall("q", "AskUserQuestion", { questions: [{ question: "Redis or disk?" }] }),
  );

  const guest = await (await browser.newContext()).newPage();
  async function become(role: string) {
    // An open page would load itself again on hearing of its new role.
    await guest.goto("about:blank");
    await rest("/people/bo", { role }, "PATCH");
    await open(guest, server.url);
  }

  await test.step("a viewer sees the need, a reader also what is asked, and neither can act", async () => {
    await signIn(guest, server, await addPerson(server, "bo", "viewer"));
    await expect(lineOf(guest, "cache")).toContainText("Waiting on a person");
    await become("reader");
    await expect(lineOf(guest, "cache")).toContainText("Redis or disk?");
    await expect(lineOf(guest, "fresh")).toContainText("Asks which task @fresh should work on");
    await expect(guest.getByRole("button", { name: /^Snooze|Send answer/ })).toHaveCount(0);
    await guest.getByRole("button", { name: "See request: cache" }).click();
    await guest.getByRole("link", { name: "Open transcript" }).click();
    await expect(guest).toHaveURL(/\/archive\//);
    await expect(guest).toHaveTitle(/^\(2\) (?!Team)\S/);
  });

  await test.step("two tabs show one notification, which opens the seat", async () => {
    await expect.poll(shown, { timeout: 15_000 }).toEqual(["cache needs you"]);
    await page.evaluate(() => (window as Recording).shown?.[0]?.onclick());
    await expect(page).toHaveURL(/\/seats\/cache$/);
  });

  await test.step("a new need moves no line and clears no answer, which then reaches the agent", async () => {
    await become("operator");
    const answer = guest.getByLabel("Answer to fresh");
    await answer.fill("Take the CSV importer");
    const place = await answer.boundingBox();
    const failures = [1, 2, 3].map(() => parser.command("make", { failed: true }));
    parser.write(parser.prompt("Fix the parser"), ...failures, parser.reply("Stuck.", 160_000));
    await expect(guest).toHaveTitle(/^\(3\) Team/);
    await expect(guest.getByText("3 need attention")).toBeVisible();
    expect(await answer.boundingBox()).toEqual(place);
    await answer.press("Enter");
    await expect(guest.getByText("Sent to fresh.")).toBeVisible();
    await expect(lineOf(guest, "fresh")).toHaveCount(0);
    expect(JSON.stringify(await mcp.call("recover_context", {}))).toMatch(/@bo.*Take the CSV importer/);
  });

  await test.step("a remedy is confirmed first, and a snooze is seen by all and undone", async () => {
    await guest.getByRole("button", { name: "Checkpoint: parser" }).first().click();
    expect((await rest("/seats/parser/actions")).actions).toEqual([]);
    await guest.getByRole("dialog").getByRole("button", { name: "Checkpoint" }).click();
    await expect(guest.getByRole("dialog")).toContainText("Done");
    await guest.keyboard.press("Escape");

    await guest.getByRole("button", { name: "Snooze: cache, waiting" }).click();
    await guest.getByRole("button", { name: "snooze for 1 hour" }).click();
    await expect(lineOf(guest, "cache")).toContainText("Snoozed by bo");
    await other.bringToFront();
    await expect(other.getByText("1 seat · 1 snoozed")).toBeVisible();
    await expect(other.getByText("1 needs attention")).toBeVisible();
    await other.getByRole("button", { name: "Show all 2" }).click();
    await other.getByRole("button", { name: "Undo snooze: cache, waiting" }).click();
    await expect(page).toHaveTitle(/^\(2\) cache/);
  });

  const alertsOf = (name: string) => webhook.received.filter(({ body }) => body.includes(`${name}: `));
  await expect.poll(() => alertsOf("cache"), { timeout: 15_000 }).toHaveLength(1);
  expect(JSON.stringify(webhook.received)).not.toContain("Redis");
  await mcp.close();
  await guest.context().close();
  webhook.close();
});
