import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Env } from "@/lib/core/context";
import { WatchbillError } from "@/lib/core/errors";
import { enterpriseHostOf } from "./endpoints";
import { TOKEN_SHAPE } from "./http";

const TIMEOUT_MS = 10_000;

export function webHostOf(env: Env): string {
  return enterpriseHostOf(env) ?? "github.com";
}

/** The host is named, so that `gh` cannot hand over the token of another GitHub. */
export async function tokenFromGh(env: Env): Promise<string> {
  const host = webHostOf(env);
  const options = {
    env: env as NodeJS.ProcessEnv,
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
    maxBuffer: 16_384,
  } as const;
  const printed = await promisify(execFile)("gh", ["auth", "token", "--hostname", host], options).then(
    ({ stdout }) => stdout.trim(),
    (error: NodeJS.ErrnoException) => (error.code === "ENOENT" ? null : ""),
  );
  if (printed && TOKEN_SHAPE.test(printed)) return printed;
  throw new WatchbillError(
    "conflict",
    printed === null
      ? "The gh CLI is not on the server's PATH. Install it, or paste a token."
      : `The gh CLI gave no token for ${host}. Run \`gh auth login\` on the server, or paste a token.`,
  );
}
