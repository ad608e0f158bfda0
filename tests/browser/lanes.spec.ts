import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "a collision is shown and released, a lane is handed on, a policy is set, and a loop gets its verdict",
  THOROUGH,
  async ({ page, scene }) => {
    const { server, rest, as } = scene;
    const row = (name: string) =>
      page.getByRole("row").filter({ has: page.getByRole("link", { name, exact: true }) });
    await open(page, server.url);

    await test.step("a claim on a lane that another is editing shows on both rows, and an operator settles it", async () => {
      expect(await as("reviewer", "claim_lane", { lane: "#412" })).toMatchObject({
        others: [{ seat: "uploads" }],
      });
      await expect(row("uploads")).toContainText("Collides with reviewer");
      await expect(row("reviewer")).toContainText(/Retry failed uploads.*Collides with uploads/);
      await open(page, `${server.url}/seats/reviewer`);
      const notice = page
        .getByRole("status")
        .filter({ hasText: "Lane collision with uploads on acme/grid#412" });
      await notice.getByRole("button").click();
      await page.getByRole("dialog").getByRole("button", { name: "Release" }).click();
      await expect(notice).toHaveCount(0);
      await expect(page.getByText("No lane", { exact: true })).toBeVisible();
    });

    await test.step("an accepted delegation links the two seats' pages", async () => {
      const { actions } = await rest("/seats/csv-import/actions");
      const { messageId: taskId } = actions.find(({ kind }: { kind: string }) => kind === "delegate");
      await as("triage", "transition_task", { taskId, newState: "Working" });
      await open(page, `${server.url}/seats/csv-import`);
      const claims = page.getByRole("list", { name: "Claims" });
      await expect(claims).toContainText("acme/grid#388 handed to triage");
      await claims.getByRole("link").click();
      await expect(claims).toContainText("acme/grid#388 from csv-import");
    });

    await test.step("a policy is chosen in the seat's settings", async () => {
      await page.getByRole("button", { name: "Seat settings" }).click();
      await page.getByLabel("On red").selectOption("Checkpoint");
      await page.getByRole("button", { name: "Save" }).click();
      await expect(page.getByRole("dialog")).toHaveCount(0);
      expect(await rest("/seats/triage/policies")).toEqual({ yellow: null, orange: null, red: "checkpoint" });
    });

    await test.step("the command's exit code is the verdict, and an error's is not", async () => {
      const verdicts = await Promise.all(
        ["themes", "uploads", "nobody"].map((seat) => server.cli(["verdict", seat])),
      );
      expect(verdicts.map(({ code }) => code)).toEqual([0, 30, 1]);
      expect(verdicts[1]?.stdout).toContain("uploads: stop. Context is red");
    });
  },
);
