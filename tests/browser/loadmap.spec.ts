import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { projectFolder } from "@/lib/demo/transcripts/claude-code";
import { setUpAdmin } from "../support/browser";
import { makeCheckout } from "../support/scene";
import { appendTo, claudeSession } from "../support/transcripts";
import { expect, open, test } from "./fixtures";

test("a seat's map shows its cut and warnings, and a required file goes from not seen to seen", async ({
  page,
  launch,
}, info) => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "watchbill-loadmap-")));
  const cwd = makeCheckout(join(home, "shop"), "main");
  const memory = join(home, ".claude", projectFolder(cwd), "memory");
  const entries = Array.from({ length: 201 }, (_, n) => `- Fact ${n + 3} about <b>uploads</b>`);
  const files = {
    [join(cwd, "CLAUDE.md")]: "Run the tests before a push. @docs/style.md",
    [join(cwd, "docs/style.md")]: "Short functions.\n".repeat(150),
    [join(cwd, ".claude/rules/api.md")]: "---\npaths: src/api/**\n---\nValidate input.",
    [join(cwd, ".claude/skills/release/SKILL.md")]: "---\ndescription: Cut a release\n---\nSteps",
    [join(cwd, "AGENTS.md")]: "For other agents.",
    [join(memory, "MEMORY.md")]: [
      "# Index",
      "- Always read [who I am](identity.md) at start",
      ...entries,
    ].join("\n"),
    [join(memory, "identity.md")]: "The uploads seat.",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const session = claudeSession({ cwd, version: "2.1.358" });
  const loaded = session.loaded!([join(cwd, "CLAUDE.md"), join(memory, "MEMORY.md")]);
  const transcript = appendTo(
    join(home, ".claude", session.relativePath),
    session.prompt("Go"),
    loaded,
    session.reply("Done", 9000),
  );
  const server = await launch({ home, args: ["--watch", join(home, ".claude")] });
  await setUpAdmin(page, server);
  await expect
    .poll(async () => (await page.request.get(`${server.url}/api/v1/seats/shop`)).status())
    .toBe(200);
  await open(page, `${server.url}/seats/shop/loadmap`);

  const row = (name: string) =>
    page.getByRole("region", { name: "Files", exact: true }).locator("summary", { hasText: name });
  await expect(row("CLAUDE.md")).toContainText(/Returns.*Seen loaded/);
  await expect(row("docs/style.md")).toContainText("Not seen");
  await expect(page.getByRole("region", { name: "Lost from memory:MEMORY.md" })).toContainText(
    /^- Fact 201 about <b>uploads<\/b>/,
  );
  await expect(page.getByText("Checked by running version 2.1.358.").first()).toBeVisible();

  const required = page.getByRole("region", { name: "Required files" });
  await required.getByLabel("Require a file").fill("../secrets.md");
  await required.getByRole("button", { name: "Add" }).click();
  await expect(required).toContainText("Give a path from the checkout's root");
  await page.getByRole("button", { name: "Require this file" }).click();
  await expect(required).toContainText(/memory:identity\.md.*Not seen/);
  await expect(page.getByRole("heading", { name: "1 warning" })).toBeVisible();
  appendTo(transcript, session.read(join(memory, "identity.md")), session.reply("Read", 9000));
  await expect(required).toContainText("Seen loaded");
  await page.screenshot({ path: info.outputPath("loadmap.png"), fullPage: true });

  await page.getByRole("radio", { name: "Never" }).click();
  await expect(page).toHaveURL(/loads=never/);
  await expect(row("")).toHaveText([/AGENTS\.md/]);
  await required.getByRole("button", { name: "Stop requiring memory:identity.md" }).click();
  await expect(required).toContainText("None yet");
  await server.stop();
  rmSync(home, { recursive: true, force: true });
});
