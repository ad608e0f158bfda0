import { join } from "node:path";
import { ADMIN } from "@/tests/support/browser";
import { spawnCli, type TestServer } from "@/tests/support/server";
import { appendTo, claudeSession } from "@/tests/support/transcripts";

export const FILES = 5000;
const CHECKOUTS = 50;
/** The latest sessions are still live, and wait for a prompt. */
const LIVE = 20;
const PAGES = ["/", "/archive", "/mail", "/memory", "/work", "/trends", "/search?q=parser", "/settings"];
const ROUTES = ["/seats", "/sessions", "/needs", "/work", "/search?q=parser"];

export function writeTranscripts(folder: string): void {
  for (let index = 0; index < FILES; index++) {
    const hoursAgo = index < LIVE ? 1 : 5 + index / 10;
    const now = (): Date => new Date(Date.now() - hoursAgo * 3_600_000);
    const session = claudeSession({ cwd: `/home/dev/checkout-${index % CHECKOUTS}`, now });
    appendTo(
      join(folder, session.relativePath),
      session.prompt(`Mend the parser's case ${index}`),
      session.command("npm test"),
      session.reply("Mended, and the tests pass.", 30_000),
    );
  }
}

export async function command(args: string[], home: string, env: Record<string, string> = {}): Promise<void> {
  const { code, stderr } = await spawnCli(args, home, env).ended;
  if (code !== 0) throw new Error(`${args[0]} failed. Has Watchbill been built?\n${stderr}`);
}

/** As the admin, so that the server has loaded what a person's visit makes it load. */
export async function visit({ url, setupLink }: TestServer): Promise<void> {
  const cookies: string[] = [];
  async function ask(path: string, body?: string | URLSearchParams): Promise<string> {
    const headers = { cookie: cookies.join("; "), origin: url, "x-auth-return-redirect": "1" };
    const response = await fetch(url + path, { method: body ? "POST" : "GET", body, headers });
    if (!response.ok || response.url.includes("/sign-in"))
      throw new Error(`${path} answered ${response.status}.`);
    cookies.push(...response.headers.getSetCookie().map((cookie) => cookie.split(";")[0] ?? ""));
    return response.text();
  }
  if (setupLink) await ask("/api/v1/setup", JSON.stringify({ ...ADMIN, token: setupLink.split("=")[1] }));
  const { csrfToken } = JSON.parse(await ask("/api/auth/csrf"));
  await ask("/api/auth/callback/password", new URLSearchParams({ ...ADMIN, csrfToken }));
  for (const path of [...PAGES, ...ROUTES.map((route) => `/api/v1${route}`)]) await ask(path);
}
