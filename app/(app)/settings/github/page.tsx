import type { Metadata } from "next";
import type { ReactNode } from "react";
import { GithubConnection } from "@/components/github/github-connection";
import { GithubWriting } from "@/components/github/github-writing";
import { WebhookSettings } from "@/components/work/webhook-settings";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "GitHub" };

export default async function GithubPage(): Promise<ReactNode> {
  await adminPageContext();
  return (
    <>
      <GithubConnection />
      <WebhookSettings />
      <GithubWriting />
    </>
  );
}
