import { setUpAdmin } from "../support/browser";
import { startModelEndpoint } from "../support/model-endpoint";
import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "an admin tests and saves an endpoint, and the team sees when it fails",
  THOROUGH,
  async ({ page, server }) => {
    const endpoint = await startModelEndpoint();
    try {
      await setUpAdmin(page, server);
      await open(page, `${server.url}/settings/models`);
      const card = page.getByRole("region", { name: "Embeddings" });
      await expect(card).toContainText("Words only");
      await card.getByLabel("Address").fill(endpoint.url);
      await card.getByLabel("Model").fill("mini");
      await card.getByRole("button", { name: "Test" }).click();
      await expect(card).toContainText("mini gave a vector of 512 dimensions");

      endpoint.fault = 503;
      await card.getByRole("button", { name: "Save" }).click();
      await expect(card).toContainText("Fallen back to words");
      await page.getByRole("link", { name: "Team", exact: true }).click();
      const notice = page.getByRole("status").filter({ hasText: "The embeddings endpoint answered 503" });
      await notice.getByRole("link", { name: "Open settings" }).click();

      endpoint.fault = null;
      await card.getByRole("button", { name: "Test" }).click();
      await expect(card).toContainText("Words and meaning");
      await card.getByRole("button", { name: "Remove" }).click();
      await expect(card.getByLabel("Address")).toHaveValue("");
    } finally {
      endpoint.close();
    }
  },
);
