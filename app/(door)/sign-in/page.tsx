import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { DoorCard } from "@/components/access/door-card";
import { type PageWithQuery, queryField } from "@/components/access/search-params";
import { SignInForm } from "@/components/access/sign-in-form";
import { Code } from "@/components/ui/code";
import { githubSignInOf } from "@/lib/auth/github-settings";
import { visitorContext } from "@/lib/auth/page-context";
import { returnPath } from "@/lib/auth/return-path";
import { needsSetup } from "@/lib/auth/setup";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage(page: PageWithQuery): Promise<ReactNode> {
  const ctx = await visitorContext();
  const next = returnPath(await queryField(page, "next"));
  if (ctx.caller.kind === "person") redirect(next);
  if (await needsSetup(ctx)) redirect("/setup");
  return (
    <DoorCard
      title="Sign in"
      lead="Mission control for your team of coding agents."
      footnote={
        <>
          Lost your password? Ask an admin for a new link, or run <Code>watchbill reset-password</Code> on the
          server.
        </>
      }
    >
      <SignInForm
        next={next}
        withGithub={githubSignInOf(ctx.env) !== null}
        refusal={await queryField(page, "error")}
      />
    </DoorCard>
  );
}
