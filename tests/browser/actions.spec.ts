import { createHmac } from "node:crypto";
import { join } from "node:path";
import type { ActionView } from "@/lib/actions/views";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "actions and wakes are asked for, followed and stopped from the pages and the command line",
  THOROUGH,
  async ({ page, scene }) => {
    const { server, rest, webhook } = scene;
    const row = (name: string) =>
      page.getByRole("row").filter({ has: page.getByRole("link", { name, exact: true }) });
    const dialog = page.getByRole("dialog");
    const button = (name: string) => page.getByRole("button", { name, exact: true });
    const actionsOf = async (seat: string): Promise<ActionView[]> =>
      (await rest(`/seats/${seat}/actions`)).actions;
    async function choose(seat: string, action: string) {
      await button(`More actions: ${seat}`).click();
      await page.getByRole("menuitem", { name: new RegExp(`^${action}`) }).click();
    }
    await open(page, server.url);

    await test.step("the roster shows each wake state, and opens on its reason", async () => {
      await expect(row("columns")).toContainText("Armed webhook");
      await expect(row("themes")).toContainText("Pending tmux");
      await expect(row("docs")).toContainText(/Benched.*Held/);
      await expect(row("spike").getByRole("button", { name: "Wake off" })).toBeVisible();
      await button("Failing · webhook").click();
      await expect(dialog).toContainText(/3 wakes failed.*answered 503.*Never woken/);
      await page.keyboard.press("Escape");
    });

    await test.step("the recommendation asks first, and a double click makes one action, which can be cancelled", async () => {
      await row("columns").getByRole("button", { name: "Recommended: Refresh" }).dblclick();
      await expect(dialog).toContainText("goes into the agent's context");
      expect(await actionsOf("columns")).toHaveLength(1);
      await button("Refresh").dblclick();
      await expect(dialog.getByRole("status")).toContainText(/Queued.*Asked by ada.*Expires in/);
      await dialog.getByRole("button", { name: "Cancel: Refresh" }).click();
      await expect(dialog.getByRole("status")).toContainText("Cancelled by ada.");
      expect((await actionsOf("columns")).map(({ kind }) => kind)).toEqual(["refresh", "wake"]);
      await page.mouse.click(5, 5);
      await expect(dialog).toHaveCount(0);
    });

    await test.step("one that cannot work says why to the keyboard, and queues nothing", async () => {
      const { reason, fix } = (await rest("/seats/triage")).abilities.compact;
      const before = await actionsOf("triage");
      await button("More actions: triage").press("Enter");
      await page.getByRole("menuitem", { name: /^Compact Unavailable/ }).press("Enter");
      await expect(dialog).toContainText(reason);
      await expect(dialog).toContainText(fix.replaceAll("`", ""));
      await expect(button("Compact")).toHaveCount(0);
      await page.keyboard.press("Escape");
      await expect(button("More actions: triage")).toBeFocused();
      expect(await actionsOf("triage")).toEqual(before);
    });

    await test.step("Compact asks first, and takes its place in the queue", async () => {
      await choose("themes", "Compact");
      await expect(dialog).toContainText("Mail sent from now on is held");
      expect(await actionsOf("themes")).toHaveLength(1);
      await button("Compact").dblclick();
      await expect(dialog.getByRole("status")).toContainText("Queued");
      await page.keyboard.press("Escape");
      await row("themes")
        .getByRole("link", { name: /queued/ })
        .click();
      await expect(page.getByRole("region", { name: "Queue" }).getByText(/^(Refresh|Compact)$/)).toHaveText([
        "Refresh",
        "Compact",
      ]);
      await page.goBack();
    });

    await test.step("of two live sessions, the chosen one is addressed", async () => {
      const second = claudeSession({ cwd: join(server.home, "work", "columns") });
      appendTo(
        join(server.home, ".claude", second.relativePath),
        second.start(),
        second.prompt("Pin the first column"),
        second.reply("Pinned.", 20_000),
      );
      await expect(row("columns")).toContainText("2 live");
      await choose("columns", "Refresh");
      await expect(dialog.getByRole("radio", { name: /Virtualise the columns/ })).toBeChecked();
      await dialog.getByRole("radio", { name: /Pin the first column/ }).check();
      await button("Refresh").click();
      await expect(dialog.getByRole("status")).toContainText("Queued");
      expect((await actionsOf("columns"))[0]).toMatchObject({ kind: "refresh", sessionId: second.sessionId });
      await page.keyboard.press("Escape");
    });

    await test.step("a checkpoint that the agent cannot write is drawn from the record, and marked so", async () => {
      await choose("release", "Checkpoint");
      await button("Checkpoint").click();
      await dialog.getByRole("link", { name: "Open the checkpoint" }).click();
      await expect(page.getByRole("region", { name: "Checkpoints" })).toContainText(
        /Drawn from the record.*Write the release notes/,
      );
      await expect(page.getByRole("region", { name: "History" })).toContainText(
        /Asked by ada.*Not delivered.*Done/,
      );
    });

    await test.step("a webhook's secret is shown once, and signs the test", async () => {
      await page.getByRole("link", { name: "Wake", exact: true }).click();
      await page.getByLabel("Webhook URL").fill(`${webhook.url}/release`);
      await button("Save webhook").click();
      const secret = await dialog.locator("pre").innerText();
      await button("Done").click();
      await expect(page.getByText(secret)).toHaveCount(0);
      await expect(button("Armed · webhook")).toBeVisible();
      await button("Test wake").click();
      await expect(dialog.getByRole("status")).toContainText("The webhook accepted the wake.");
      const { headers, body } = webhook.received.find(({ path }) => path === "/release")!;
      expect(headers["x-watchbill-signature"]).toBe(
        `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
      );
      await page.keyboard.press("Escape");
      await expect(page.getByRole("region", { name: "Recent attempts" })).toContainText("Delivered");

      const card = page.getByRole("region", { name: "Wake", exact: true });
      await button("Bench seat").click();
      await expect(card).toContainText("It is benched");
      await page.getByLabel("Route", { exact: true }).selectOption("off");
      await expect(card).toContainText("Its wakes are turned off.");
    });

    await test.step("one switch pauses all wakes, and the limits are kept", async () => {
      await open(page, `${server.url}/settings/wakes`);
      await page.getByLabel("Hop limit").fill("7");
      await button("Save limits").click();
      await expect(page.getByText("Saved.")).toBeVisible();
      await page.getByRole("link", { name: "Team", exact: true }).click();
      await expect(row("uploads")).toContainText("unread");
      await page.getByRole("switch", { name: "Pause wakes" }).click();
      await expect(page.getByText("All wakes were paused by ada")).toHaveCount(1);
      expect((await server.cli(["status"])).stdout).toMatch(/reviewer .* suppressed [\s\S]*paused by ada/);
      await button("Resume").click();
      await expect(row("reviewer")).toContainText("Armed queue");
      expect(JSON.parse((await server.cli(["wakes", "pause", "--json"])).stdout)).toMatchObject({
        hopLimit: 7,
        paused: { by: expect.any(String) },
      });
      await expect(page.getByRole("switch")).toBeChecked();
      expect((await server.cli(["wakes", "resume"])).stdout).toContain("Wakes are on.");
    });

    await test.step("the exit code tells how an action ended", async () => {
      const act = (...args: string[]) => server.cli(["action", ...args]);
      const [done, failed, unfinished, unknown] = await Promise.all([
        act("wake", "docs", "--wait", "--json"),
        act("wake", "perf", "--wait"),
        act("compact", "triage", "--timeout", "0.1"),
        act("reboot", "docs"),
      ]);
      expect([done.code, failed.code, unfinished.code, unknown.code]).toEqual([0, 2, 6, 1]);
      expect(JSON.parse(done.stdout)).toMatchObject({ kind: "wake", state: "done" });
      expect(failed.stdout).toContain("failed: The webhook answered 503.");
      expect(unknown.stderr).toContain("Use one of: recover");
      expect((await server.cli(["cancel", unfinished.stdout.split(" ")[0]!])).stdout).toContain("cancelled");
    });
  },
);
