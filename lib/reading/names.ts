import { join } from "node:path";
import { z } from "zod";
import { MEMORY_PREFIX } from "@/lib/loadmap/paths";

export const MAX_REQUIRED = 20;

/** Git's own files and .env files, which are never shown or injected. */
export function holdsSecrets(path: string): boolean {
  return path.split(/[\\/]/).some((step) => /^\.(?:git|env(?:\..*)?)$/i.test(step));
}

/** Why a name could reach a file that is not the project's or the agent's memory. Null for a good name. */
export function objectionTo(name: string): string | null {
  const inMemory = name.startsWith(MEMORY_PREFIX);
  const path = inMemory ? name.slice(MEMORY_PREFIX.length) : name;
  const steps = path.split("/");
  if (/[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\\:]/u.test(path) || /^[/~]/.test(path) || steps.includes(".."))
    return "Give a path from the checkout's root, such as docs/RULES.md, or from the memory folder, such as memory:identity.md.";
  if (steps.some((step) => step === "" || step === "."))
    return "Give the path of a file, such as docs/RULES.md.";
  if (holdsSecrets(path)) return "Git's own files and .env files cannot be required.";
  return inMemory && !path.endsWith(".md")
    ? "Only Markdown files of the memory folder can be required."
    : null;
}

export const requiredNameSchema = z
  .string()
  .trim()
  .max(300)
  .overwrite((name) => name.replace(/^\.\//, ""))
  .superRefine((name, check) => {
    const message = objectionTo(name);
    if (message) check.addIssue({ code: "custom", message });
  });

export function requiredOf(seat: { requiredFiles: unknown } | null): string[] {
  return Array.isArray(seat?.requiredFiles) ? seat.requiredFiles.map(String) : [];
}

export interface Places {
  root: string;
  memoryDir: string | null;
}

/** Null for a file of a memory folder that is not known. */
export function locate(name: string, { root, memoryDir }: Places): { folder: string; path: string } | null {
  const folder = name.startsWith(MEMORY_PREFIX) ? memoryDir : root;
  return folder ? { folder, path: join(folder, name.replace(MEMORY_PREFIX, "")) } : null;
}
