import { CLOCK_HEADER } from "@/lib/client/clock-header";
import { addPerson, setUpAdmin, signIn } from "../support/browser";
import { inspect } from "../support/inspect";
import { expect, open, THOROUGH, test } from "./fixtures";

test(
  "Machines shows each one's trouble as it comes, and a viewer no error's text",
  THOROUGH,
  async ({ page, browser, server }) => {
    await setUpAdmin(page, server);
    await open(page, `${server.url}/settings/machines`);
    await inspect(page, "machines with none");
    await page.getByRole("button", { name: "Add a machine" }).click();
    await page.getByRole("button", { name: "Make a code" }).click();
    await expect(page.getByText("This address works only on this machine.")).toBeVisible();
    await inspect(page, "machines with a code");
    await page.getByRole("button", { name: "Done" }).click();

    const post = async (
      path: string,
      data: object,
      headers: Record<string, string> = { origin: server.url },
    ) => {
      const response = await page.request.post(`${server.url}/api/v1${path}`, { data, headers });
      expect(response.ok(), await response.text()).toBe(true);
      return response.json();
    };
    async function machine(name: string, offset = 0) {
      const { token } = await post("/machines", { code: (await post("/machines/codes", { name })).code });
      return (path: string, data: object) =>
        post(path, data, { authorization: `Bearer ${token}`, [CLOCK_HEADER]: String(Date.now() + offset) });
    }
    const { version } = await (await page.request.get(`${server.url}/api/v1/machines`)).json();
    const standing = {
      version,
      platform: "darwin arm64, Node 22.12.0",
      backlog: 0,
      spooled: { batches: 0, bytes: 0 },
      lagMs: 0,
      errors: [],
    };
    const [behind, asleep] = [await machine("build-box", -5 * 3_600_000), await machine("kims-laptop")];
    await machine("new-one");
    await post("/tokens", { host: "hooks-only" });
    const trouble = {
      version: "0.0.9",
      backlog: 214,
      spooled: { batches: 38, bytes: 9_400_000 },
      lagMs: 540_000,
    };
    await behind("/machines/heartbeats", {
      ...standing,
      ...trouble,
      errors: ["/home/ci/.codex: Watchbill has no permission to read it."],
    });
    for (const name of ["api", "web"]) {
      const surroundings = { cwd: `/work/${name}`, remoteUrl: null, checkout: null, state: null };
      await asleep("/hooks", { harness: "claude-code", sessionId: name, moment: "prompt", surroundings });
    }
    await asleep("/machines/heartbeats", { ...standing, stopping: true });

    const row = (name: string) => page.getByRole("listitem", { name });
    for (const text of [
      `Server runs ${version}`,
      "9 minutes",
      "214 files",
      "38 batches",
      "5 hours behind",
      "no permission",
    ])
      await expect(row("build-box")).toContainText(text);
    await expect(row("kims-laptop")).toContainText(/Not reporting.*2 seats/);
    await expect(row("new-one")).toContainText("Not heard yet");
    await expect(row("hooks-only")).toContainText("Hooks only");
    await inspect(page, "machines in trouble");

    await open(page, server.url);
    await expect(page.getByText("It has stopped reporting, with 2 live seats")).toHaveCount(1);
    await inspect(page, "team with a silent machine");

    const viewer = await browser.newPage();
    await signIn(viewer, server, await addPerson(server, "vic", "viewer"));
    await open(viewer, `${server.url}/settings/machines`);
    await expect(viewer.getByRole("listitem", { name: "build-box" })).toContainText("It reports 1 error");
    await expect(viewer.getByText(".codex")).toHaveCount(0);
    await expect(viewer.getByRole("button", { name: /Remove|Add a machine/ })).toHaveCount(0);
  },
);
