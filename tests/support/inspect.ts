import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/** A theme changes only colours, and a width changes none, so each pass runs the rules that it can affect. */
const PASSES = [
  { width: 1440, colorScheme: "light", options: { runOnly: WCAG_22_AA } },
  { width: 1440, colorScheme: "dark", options: { runOnly: { type: "rule", values: COLOUR_RULES } } },
  {
    width: 390,
    colorScheme: "dark",
    options: { runOnly: WCAG_22_AA, rules: { "color-contrast": { enabled: false } } },
  },
] as const;

async function findViolations(options: object) {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (const animation of document.getAnimations())
    if (animation instanceof CSSTransition) animation.finish();
  const inPage = (window as unknown as { axe: typeof axe }).axe;
  const { violations } = await inPage.run({ ...options, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
}

/** Checks the page as it stands for WCAG 2.2 AA and for its fit, in both themes and on a phone. */
export async function inspect(page: Page, what: string) {
  const viewport = page.viewportSize()!;
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const { width, colorScheme, options } of PASSES) {
    const pass = `${what}, ${colorScheme} at ${width}`;
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    expect.soft(await page.evaluate(findViolations, options), pass).toEqual([]);
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: pass, timeout: 3000 })
      .toBeLessThanOrEqual(width);
    const folder = process.env.WATCHBILL_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${pass.replace(/\W+/g, "-")}.png`) });
  }
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme: "light" });
}

/** Fills with whatever the page puts on its console or throws. */
export function watchConsole(page: Page) {
  const complaints: string[] = [];
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()))
      complaints.push(`${page.url()}: ${message.text()} ${message.location().url}`);
  });
  page.on("pageerror", (error) => complaints.push(`${page.url()}: ${error.message}`));
  return complaints;
}
