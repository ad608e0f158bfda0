import { setUpAdmin } from "../support/browser";
import { startGithub } from "../support/github";
import { expect, test } from "./fixtures";

test("an admin connects GitHub with a pasted token, and disconnects it", async ({ page, launch }) => {
  const github = await startGithub();
  try {
    await setUpAdmin(page, await launch({ env: github.env }));
    const card = page.getByRole("region", { name: "GitHub" });
    const connect = async (token: string) => {
      await card.getByLabel("GitHub token").fill(token);
      await card.getByRole("button", { name: "Connect", exact: true }).click();
    };
    await connect("revoked");
    await expect(card.getByRole("alert")).toContainText("GitHub rejected the token");
    await connect(github.token);
    await expect(card).toContainText("as octocat");
    await card.getByRole("button", { name: "Disconnect" }).click();
    await expect(card).toContainText("Public repositories only");
    await expect(card.getByLabel("GitHub token")).toBeEmpty();
  } finally {
    await github.close();
  }
});
