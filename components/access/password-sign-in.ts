import { signIn } from "next-auth/react";
import { plural } from "@/lib/core/text";

/** Sets the session cookie, or throws the reason why not. */
export async function passwordSignIn(name: string | undefined, password: string | undefined): Promise<void> {
  // Asked first, since next-auth leaves the page for its own error page when the server does not answer.
  const health = await fetch("/api/healthz").catch(() => null);
  if (!health?.ok) throw new Error("The server did not answer. Check that Watchbill is running.");

  const { error, code } = await signIn("password", { name, password, redirect: false, redirectTo: "/" });
  if (!error) return;
  const minutes = /^throttled-(\d+)$/.exec(code ?? "")?.[1];
  if (minutes)
    throw new Error(`Too many wrong passwords. Try again in ${plural(Number(minutes), "minute")}.`);
  throw new Error(
    error === "CredentialsSignin"
      ? "The name or the password is wrong."
      : "Signing in failed. Check that this browser accepts cookies; the server's log has the cause.",
  );
}
