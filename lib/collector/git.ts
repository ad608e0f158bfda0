import { execFile } from "node:child_process";

const TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 8 << 20;

type Setting = readonly [key: string, value: string];

/** Settings by which reading a repository would run a program that its config names. */
const NO_COMMANDS: readonly Setting[] = [
  ["core.fsmonitor", "false"],
  ["core.hooksPath", "/dev/null"],
  ["log.showSignature", "false"],
  ["protocol.allow", "never"],
];

function environment(settings: readonly Setting[]): NodeJS.ProcessEnv {
  const env = { ...process.env };
  // An inherited GIT_DIR would point every call at one repository.
  for (const name of Object.keys(env)) if (name.startsWith("GIT_")) delete env[name];
  // The environment takes any key, where `-c` would split one that holds an equals sign.
  settings.forEach(([key, value], index) => {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return {
    ...env,
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
  };
}

/** Git's output, or null when it failed or is not installed. It takes no lock that an agent could trip on. */
export function git(
  dir: string,
  args: readonly string[],
  settings: readonly Setting[] = [],
): Promise<string | null> {
  const options = {
    env: environment([...NO_COMMANDS, ...settings]),
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  };
  return new Promise((resolve) => {
    execFile("git", ["-C", dir, "--no-pager", ...args], options, (error, output) =>
      resolve(error ? null : output),
    );
  });
}

/** `git status` pipes changed files through the filters that the config names, so each is switched off. */
export async function gitStatus(dir: string): Promise<string | null> {
  const keys = await git(dir, ["config", "--list", "--name-only", "-z"]);
  // Git before 2.31 ignores settings in the environment.
  if (!keys?.split("\0").includes("protocol.allow")) return null;
  const filters = keys.split("\0").filter((key) => /^filter\..*\.(?:clean|process|required)$/s.test(key));
  const args = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all"];
  return git(
    dir,
    args,
    filters.map((key) => [key, ""]),
  );
}
