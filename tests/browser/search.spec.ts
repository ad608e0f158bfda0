import { join } from "node:path";
import { setUpAdmin } from "../support/browser";
import { inspect } from "../support/inspect";
import { connectMcp } from "../support/mcp";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, THOROUGH, test } from "./fixtures";

test(
  "a person searches as they type, filters, and opens a message, a thread and a memory",
  THOROUGH,
  async ({ page, server }) => {
    await setUpAdmin(page, server);
    const agent = claudeSession();
    const filler = Array.from({ length: 60 }, (_, n) => agent.prompt(`Step ${n}`) + agent.reply("Done.", 9));
    const asked = agent.prompt("Why does parseLaneState <b>throw</b>?");
    const file = appendTo(
      join(server.home, "session.jsonl"),
      ...filler.slice(0, 30),
      asked,
      ...filler.slice(30),
    );
    await server.cli(["import", file]);
    const { token } = JSON.parse(
      (await server.cli(["seat", "add", "bo", "--harness", "codex", "--json"])).stdout,
    );
    const bo = await connectMcp(server.url, token);
    await bo.call("add_message", { to: "@ada", subject: "Lane state", body: "It is cached now." });
    await bo.call("add_memory", { prompt: "Where is lane state kept?", response: "On the session." });
    await bo.close();
    expect((await server.cli(["search", "lane", "state", "--kind", "mail"])).stdout).toMatch(
      /^bo · Mail .*\n {2}Lane state · It is cached now/,
    );

    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Search" }).click();
    const field = page.getByRole("searchbox");
    const results = page.getByRole("main").getByRole("listitem");
    await expect(field).toBeFocused();
    await page.keyboard.type("lane sta");
    await expect(results).toHaveCount(3);
    await expect(page).toHaveURL(/\/search\?q=lane\+sta$/);
    await expect(results.filter({ hasText: "<b>throw</b>" }).locator("mark")).toHaveText(["LaneState"]);
    await inspect(page, "results");

    for (const [kind, shown] of [
      ["Transcripts", "Why does parseLaneState"],
      ["Mail", "It is cached now."],
      ["Memories", "On the session."],
    ] as const) {
      await page.getByRole("radio", { name: kind }).click();
      if (kind === "Memories") await page.getByLabel("Seat").selectOption("bo");
      await expect(results).toHaveText([new RegExp(shown)]);
      await page.getByRole("radio", { name: kind }).press("/");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");
      await expect(page).not.toHaveURL(/\/search\?/);
      await expect(page.getByText(shown).last()).toBeInViewport();
      await page.goBack();
      await expect(field).toHaveValue("lane sta");
    }

    await page.setViewportSize({ width: 375, height: 800 });
    await field.fill("throw");
    await page.getByRole("button", { name: "Search without filters" }).click();
    await expect(results).toHaveCount(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  },
);
