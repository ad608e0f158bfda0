import type { PersonView } from "@/lib/auth/views";

export function waysIn({ hasPassword, githubLogin }: PersonView): string {
  if (githubLogin) return `${hasPassword ? "Password or " : ""}GitHub @${githubLogin}`;
  return hasPassword ? "Password" : "One-time link";
}
