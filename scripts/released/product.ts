import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export interface Running {
  /** The first group of a pattern, in what it has printed. */
  printed(pattern: RegExp): string;
  stop(): Promise<unknown>;
}

export type Rest = (
  method: string,
  path: string,
  body?: object | string,
  headers?: Record<string, string>,
) => Promise<ReturnType<typeof JSON.parse>>;

/** Runs `serve` or `demo` of a built checkout, with nothing of this user's environment. */
export async function start(checkout: string, args: string[], home: string): Promise<Running> {
  const child = spawn(process.execPath, [join(checkout, "dist/cli/watchbill.cjs"), ...args, "--port", "0"], {
    cwd: home,
    env: {
      NODE_ENV: "production",
      PATH: process.env.PATH,
      HOME: home,
      WATCHBILL_SYSTEM_ROOT: home,
      GITHUB_API_URL: "http://127.0.0.1:1",
    },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "close");
  process.on("exit", () => child.kill());
  let output = "";
  await new Promise((resolve, reject) => {
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (output.includes("Press Ctrl+C")) resolve(null);
    });
    void ended.then(() => reject(new Error(`watchbill ${args[0]} ended: ${output}`)));
  });
  return {
    printed: (pattern) => pattern.exec(output)?.[1] ?? "",
    stop: () => Promise.all([child.kill(), ended]),
  };
}

export function restOf(server: Running, token: string): Rest {
  return async (method, path, body, headers) => {
    const response = await fetch(`${server.printed(/running at (\S+)/)}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...headers },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.headers.get("content-type")?.startsWith("application/json")
      ? response.json()
      : response.text();
  };
}
