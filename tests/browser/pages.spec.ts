import { addPerson, setUpAdmin, signIn } from "../support/browser";
import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "a seat's page shows its evidence, takes mail, searches memories and changes its limit",
  THOROUGH,
  async ({ page, scene }) => {
    await open(page, `${scene.server.url}/seats/uploads`);
    await expect(page.getByRole("list", { name: "Indicators" }).locator("> li")).toHaveCount(6);
    await expect(page.getByText("timed out waiting for the retry").first()).toBeVisible();
    await expect(page.locator("svg").getByText(/^(Limit 166k|Compacted)$/)).toHaveCount(2);

    const markup = '<img src=x onerror="document.title=1"> ![pixel](https://tracker.example/p.png)';
    await page.getByRole("main").getByRole("link", { name: /^Mail/ }).click();
    await page.getByLabel("Subject").fill("<b>Stop</b>");
    await page.getByLabel("Message", { exact: true }).fill(markup);
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.getByRole("link", { name: "3 unread" })).toBeVisible();
    await page.getByRole("region", { name: "Mailbox" }).getByText("<b>Stop</b>").click();
    await expect(page.getByRole("article")).toContainText('<img src=x onerror="document.title=1">');
    await expect(page.locator("main img")).toHaveCount(0);
    await page.goBack();

    await scene.as("uploads", "add_memory", {
      prompt: "Which errors?",
      thought: "-",
      response: "Only gateway errors are retried.",
    });
    await page.getByRole("link", { name: "Memories" }).click();
    await page.getByLabel("Search memories").fill("gateway");
    await expect(page.getByRole("region", { name: "Memories" }).getByRole("listitem")).toHaveText([
      /Which errors/,
    ]);

    await page.getByRole("button", { name: "Seat settings" }).click();
    await page.getByLabel("Name", { exact: true }).fill("über-uploads");
    await page.getByLabel("Context limit").fill("316000");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("50% of 316k")).toBeVisible();
    await open(page, `${scene.server.url}/seats/über-uploads/mail`);
    await expect(page.getByRole("main").getByRole("link", { name: /^Mail/ })).toHaveAttribute(
      "aria-current",
      "page",
    );
    expect((await page.goto(`${scene.server.url}/seats/nobody`))?.status()).toBe(404);
  },
);

test("a viewer sees states, gets no text and cannot act", async ({ page, scene }) => {
  await page.context().clearCookies();
  await signIn(page, scene.server, await addPerson(scene.server, "vera", "viewer"));
  await expect(page.getByRole("button", { name: "Recover" }).first()).toBeDisabled();
  await expect(page.getByRole("button", { name: "More actions" }).first()).toBeDisabled();
  await expect(page.getByRole("button", { name: "Recommended" }).or(page.getByRole("switch"))).toHaveCount(0);
  for (const [path, shown] of Object.entries({
    "/seats/perf/wake": "answered 503",
    "/seats/themes/actions": "Asked by",
  })) {
    await open(page, scene.server.url + path);
    await expect(page.getByText(shown).first()).toBeVisible();
    await expect(page.getByRole("button", { name: /Test wake|Bench|Cancel|Save/ })).toHaveCount(0);
    expect(await page.content()).not.toContain(scene.webhook.url);
  }
  const { sessionId } = await scene.rest("/seats/uploads");
  for (const path of [
    "/seats/uploads",
    "/seats/uploads/ledgers",
    "/seats/uploads/mail",
    "/archive",
    `/archive/${sessionId}`,
  ]) {
    await open(page, scene.server.url + path);
    await expect(page.getByText("Red", { exact: true }).first()).toBeVisible();
    expect(await page.content(), path).not.toMatch(/back-off|timed out waiting/);
  }
  await expect(page.getByText("Reading transcripts needs the reader role")).toBeVisible();
});

test(
  "the page says when the connection is lost, and catches up afterwards",
  THOROUGH,
  async ({ page, launch }) => {
    const first = await launch();
    await setUpAdmin(page, first);
    await open(page, first.url);
    await expect(page.getByText("No agents yet")).toBeVisible();

    await first.signal("SIGTERM");
    await expect(page.getByText("Connection lost.")).toBeVisible();
    await first.cli(["seat", "add", "latecomer", "--harness", "codex"]);
    await launch({ home: first.home, args: ["--port", new URL(first.url).port] });
    await expect(page.getByRole("link", { name: "latecomer" })).toBeVisible();
    await expect(page.getByText("Connection lost.")).toHaveCount(0);
  },
);
