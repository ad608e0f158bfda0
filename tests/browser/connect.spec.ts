import { join } from "node:path";
import { setUpAdmin } from "../support/browser";
import { inspect } from "../support/inspect";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, test } from "./fixtures";

test("a watched seat shows how to connect it, and silent hooks are shown once for the machine", async ({
  page,
  server,
}) => {
  await setUpAdmin(page, server);
  const agents = ["grid", "docs"].map((name) => claudeSession({ cwd: join(server.home, name) }));
  const work = () =>
    agents.map((agent) =>
      appendTo(join(server.home, ".claude", agent.relativePath), agent.prompt("Work"), agent.reply("Done.")),
    );
  await server.cli(["import", ...work()]);
  await open(page, server.url);

  await page.getByRole("button", { name: "Connect: grid" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("watchbill connect claude-code");
  await dialog.getByText("Use a token instead").click();
  await dialog.getByRole("button", { name: "Create its token" }).click();
  await expect(dialog).toContainText("Authorization: Bearer wb_");
  await inspect(page, "the dialog for connecting");

  expect(await server.cli(["connect", "claude-code"])).toMatchObject({ code: 0 });
  await expect(dialog).toContainText("Installed.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: /^Connect:/ })).toHaveCount(0);
  expect(await server.cli(["doctor"])).toMatchObject({ code: 0 });

  work();
  await expect(page.getByRole("button", { name: /^Hooks silent:/ })).toHaveCount(2);
  await expect(page.getByText("its hooks are silent")).toHaveCount(1);
  await expect(page.getByText("none needs attention")).toBeVisible();

  await server.cli(["disconnect", "claude-code"]);
  expect(await server.cli(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("watchbill connect"),
  });
  await page.getByRole("link", { name: "grid" }).click();
  await expect(page.getByText("watchbill connect claude-code")).toBeVisible();
});
