import type { Page } from "@playwright/test";
import { addPerson, setUpAdmin, signIn } from "../support/browser";
import { stageCrowd } from "../support/crowd";
import { watchFetches, watchRedraws } from "../support/roster-watch";
import { expect, open, THOROUGH, test } from "./fixtures";

const rowsOf = (page: Page) => page.getByRole("table", { name: "Seats" }).locator("tbody tr");
const linkTo = (page: Page, name: string) => rowsOf(page).getByRole("link", { name, exact: true });
const rowOf = (page: Page, name: string) =>
  rowsOf(page).filter({ has: page.getByRole("link", { name, exact: true }) });

test("the team is read, filtered and acted on, by pointer and by keyboard", async ({ page, scene }) => {
  const { server, rest } = scene;
  const rows = rowsOf(page);
  const dialog = page.getByRole("dialog");
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const kindsAskedOf = async (seat: string) =>
    (await rest(`/seats/${seat}/actions`)).actions.map(({ kind }: { kind: string }) => kind);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await open(page, server.url);

  await test.step("seats stand in order of need", async () => {
    await expect(page.getByText("12 seats · 4 need attention")).toBeVisible();
    await expect(rows.getByRole("rowheader").getByRole("link")).toContainText([
      "uploads",
      "csv-import",
      "focus-fix",
      "perf",
      "columns",
    ]);
    await expect(rows.first()).toContainText(
      /Working.*Red.*3 failed attempts.*95%.*#412.*CI failing.*Recovered.*2 unread.*Off.*Brief queued/,
    );
  });

  await test.step("filters, groups and the layout are in the address", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("codex offline");
    await expect(rows).toHaveText([/spike/]);
    await button("Level").click();
    await page.getByRole("menuitemcheckbox", { name: "Red" }).click();
    await page.getByRole("menuitemcheckbox", { name: "Orange" }).click();
    await page.keyboard.press("Escape");
    await expect(page.getByText("No seat matches the filters")).toBeVisible();
    await page.getByLabel("Filter seats").clear();
    await button("Group by repository").click();
    await button("Cards").click();
    await open(page, page.url());
    await expect(page.getByRole("list", { name: "acme/grid" }).getByRole("listitem")).toHaveText([
      /^uploads/,
      /^csv-import/,
    ]);
    await page.keyboard.type("gt");
    await expect(rows).toHaveCount(12);
  });

  await test.step("several seats are asked at once, after a confirmation that names those left out", async () => {
    await linkTo(page, "perf").focus();
    await page.keyboard.type("jx");
    await expect(page.getByLabel("Select columns")).toBeChecked();
    for (const name of ["spike", "reviewer"]) await page.getByLabel(`Select ${name}`).check();
    await page
      .getByRole("region", { name: "Selected seats" })
      .getByRole("button", { name: "Refresh" })
      .click();
    await expect(dialog.getByRole("list", { name: "Cannot take it" })).toContainText(
      /spike.*No session of it is running/,
    );
    expect(await kindsAskedOf("reviewer")).toEqual([]);

    const refusal = { status: 503, json: { error: { message: "The store is busy." } } };
    await page.route(
      `**/seats/${(await rest("/seats/reviewer")).id}/actions`,
      (route) => route.fulfill(refusal),
      { times: 1 },
    );
    await button("Refresh 2 seats").click();
    const outcomes = dialog.getByRole("list", { name: "Outcome" }).getByRole("listitem");
    await expect(outcomes).toHaveText([/columns.*(Queued|Delivered)/, /reviewer.*The store is busy.*Failed/]);
    await button("Try 1 seat again").click();
    await expect(dialog.getByRole("status")).toHaveText("2 of 3 seats took it.");
    expect([
      await kindsAskedOf("columns"),
      await kindsAskedOf("reviewer"),
      await kindsAskedOf("spike"),
    ]).toEqual([["refresh", "wake"], ["refresh"], []]);
    await button("Close").click();
    await button("Clear selection").click();
  });

  await test.step("the palette reaches an action, which asks first, a settings page and a search", async () => {
    const command = async (words: string, first: string | RegExp) => {
      await page.keyboard.press("ControlOrMeta+k");
      await page.keyboard.type(words);
      await expect(page.getByRole("option", { selected: true })).toHaveText(first);
      await page.keyboard.press("Enter");
    };
    const before = await kindsAskedOf("docs");
    await linkTo(page, "docs").focus();
    await command("recover doc", "Recover: docs");
    await expect(dialog).toContainText("The brief goes into the agent's context");
    await page.keyboard.press("Escape");
    await expect(linkTo(page, "docs")).toBeFocused();
    expect(await kindsAskedOf("docs")).toEqual(before);

    await command("back-off", /^Search for “back-off”/);
    await expect(page).toHaveURL(/\/search\?q=back-off/);
    await command("thresh", "Thresholds");
    await expect(page).toHaveURL(/\/settings\/thresholds/);
  });

  await test.step("a change made elsewhere clears no form, and a failed fetch says how old the page is", async () => {
    const field = page.getByRole("spinbutton").first();
    await field.fill("41");
    const fetched = page.waitForResponse("**/api/v1/thresholds");
    await rest("/thresholds", { depthTurns: 12 }, "PUT");
    await fetched;
    await page.route("**/api/v1/thresholds", (route) => route.fulfill({ status: 502 }));
    await rest("/thresholds", { depthTurns: 30 }, "PUT");
    await expect(page.getByText(/Out of date.*answered 502.*fetched just now/)).toBeVisible();
    await page.unrouteAll();
    await button("Try again").click();
    await expect(page.getByText("Out of date")).toHaveCount(0);
    await expect(field).toHaveValue("41");
    await field.blur();
  });

  await test.step("single keys can be switched off", async () => {
    await page.keyboard.press("?");
    await expect(dialog).toContainText(/Search page.*Writing mail.*Archive transcript/);
    await page.getByRole("switch", { name: "Single-key shortcuts" }).click();
    await page.keyboard.press("Escape");
    await page.keyboard.type("gt?");
    await page.keyboard.press("ControlOrMeta+k");
    await expect(page.getByRole("dialog", { name: "Command palette" })).toBeVisible();
    await expect(page).toHaveURL(/thresholds/);
    await page.keyboard.press("Escape");
  });

  await test.step("a tablet and a phone clip nothing, and a viewer's palette has no actions", async () => {
    await page.setViewportSize({ width: 768, height: 1024 });
    await page.getByRole("link", { name: "Team", exact: true }).click();
    await expect(page.getByRole("button", { name: /^Account/ })).toBeInViewport({ ratio: 1 });
    const delegate = rows.first().getByRole("button", { name: "Delegate checkpoint" });
    await delegate.press("Enter");
    await expect(page.getByLabel("Send to")).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(delegate).toBeFocused();

    await page.setViewportSize({ width: 390, height: 800 });
    await page.context().clearCookies();
    await signIn(page, server, await addPerson(server, "vera", "viewer"));
    await expect(rows).toHaveCount(12);
    await expect(page.getByRole("checkbox")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await button("More").click();
    await page.getByRole("menuitem", { name: "Jump to…" }).click();
    await page.getByRole("combobox").fill("uploads");
    await expect(page.getByRole("option").first()).toContainText(/uploads.*Red/);
    await expect(page.getByRole("option", { name: /Recover|Mail|Search for/ })).toHaveCount(0);
  });
  expect(errors).toEqual([]);
});

test(
  "a live team stays still under the pointer, and ten tabs share one stream",
  THOROUGH,
  async ({ page, context }) => {
    const crowd = await stageCrowd(15, { old: 3, calm: true });
    try {
      const { server, agents } = crowd;
      const rows = rowsOf(page);
      await server.cli(["connect", "claude-code"]);
      await context.addInitScript(() => {
        // As on plain HTTP.
        Reflect.deleteProperty(Navigator.prototype, "locks");
        const streams: EventSource[] = [];
        Object.assign(window, { streams });
        window.EventSource = class extends EventSource {
          constructor(url: string) {
            super(url);
            streams.push(this);
          }
        };
      });
      await setUpAdmin(page, server);
      await page.setViewportSize({ width: 1280, height: 720 });
      await open(page, server.url);

      await test.step("twelve fit a laptop's screen, and old ones are folded away", async () => {
        await expect(page.getByText("none needs attention")).toBeVisible();
        await expect(rows).toHaveCount(12);
        await expect(rows.last()).toBeInViewport({ ratio: 1 });
        await page.getByRole("button", { name: "Show 3 seats offline for over 3 days" }).click();
        await expect(rows).toHaveCount(15);
        await page.getByRole("button", { name: /^Hide 3 seats/ }).click();
        await page.getByRole("heading", { name: "Team" }).click();
      });

      await test.step("one seat's change fetches and redraws no other", async () => {
        const { name, fill } = agents[0]!;
        const fetched = watchFetches(page);
        let percent = 30;
        // Again if the collector happens to report on another seat meanwhile.
        await expect(async () => {
          const redrawn = await watchRedraws(page);
          fetched.length = 0;
          fill(++percent);
          await expect(rowOf(page, name)).toContainText(`${percent}% of`);
          expect(await redrawn()).toEqual([name]);
          expect([...new Set(fetched.flat())]).toEqual([name]);
        }).toPass({ timeout: 60_000 });
      });

      await test.step("a seat that turns orange waits for the pointer, and then for the focus", async () => {
        const { name, fill } = agents[9]!;
        const pointedAt = linkTo(page, agents[6]!.name);
        await pointedAt.hover();
        const place = await pointedAt.boundingBox();
        fill(95);
        await expect(rowOf(page, name)).toContainText("Orange");
        await expect(page.getByRole("region", { name: "Needs you" })).toContainText(name);
        await expect(page.getByText("Rows stay in place")).toBeVisible();
        expect((await pointedAt.boundingBox())!.y).toBeCloseTo(place!.y, -0.5);

        await pointedAt.press("j");
        await page.mouse.move(0, 0);
        await page.waitForTimeout(400);
        await expect(rows.first()).not.toContainText(name);
        await page.keyboard.press("/");
        await expect(rows.first()).toContainText(name);
      });

      await test.step("ten tabs stay live on one stream, also once its holder has closed", async () => {
        const tabs = [page];
        while (tabs.length < 10) {
          tabs.push(await context.newPage());
          await open(tabs.at(-1)!, `${server.url}/?q=${agents[0]!.name}`);
        }
        const countOpen = () =>
          (Reflect.get(window, "streams") as EventSource[]).filter(({ readyState }) => readyState !== 2)
            .length;
        const held = () => Promise.all(tabs.map((tab) => tab.evaluate(countOpen)));
        expect((await held()).filter(Boolean)).toEqual([1]);
        const [holder] = tabs.splice((await held()).indexOf(1), 1);
        await holder!.close();
        agents[0]!.fill(73);
        for (const tab of tabs) await expect(rowOf(tab, agents[0]!.name)).toContainText("73% of");
        await expect.poll(async () => (await held()).filter(Boolean)).toEqual([1]);
      });
    } finally {
      await crowd.stop();
    }
  },
);

test(
  "rows far from the screen are outlines, which fill in for the scroll and for the keyboard",
  THOROUGH,
  async ({ page }) => {
    const crowd = await stageCrowd(80, { calm: true });
    try {
      await setUpAdmin(page, crowd.server);
      await page.setViewportSize({ width: 1280, height: 720 });
      await open(page, crowd.server.url);
      const rows = rowsOf(page);
      await expect(rows).toHaveCount(80);
      const last = rows.last();
      const name = (await last.getByRole("link").first().textContent())!;
      await expect(last).toContainText("Idle · Green");
      await expect(last).not.toContainText("% of");

      await last
        .getByRole("link", { name, exact: true })
        .evaluate((link) => link.focus({ preventScroll: true }));
      await expect(last).toContainText("% of");
      await expect(last.getByRole("link", { name, exact: true })).toBeFocused();
      await expect(rows.nth(70)).not.toContainText("% of");

      await rows.nth(70).scrollIntoViewIfNeeded();
      await expect(rows.nth(70)).toContainText("% of");
      const { height } = (await rows.nth(70).boundingBox())!;
      await page.evaluate(() => scrollTo(0, 0));
      await expect(rows.nth(70)).not.toContainText("% of");
      await expect(last).toContainText("% of");
      expect((await rows.nth(70).boundingBox())!.height).toBeCloseTo(height, -0.7);

      crowd.agents.find((agent) => agent.name === name)!.fill(73);
      await expect(last).toContainText("73% of");
    } finally {
      await crowd.stop();
    }
  },
);
