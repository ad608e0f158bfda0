import type { Metadata } from "next";
import type { ReactNode } from "react";
import { People } from "@/components/settings/people/people";
import { githubSignInOf } from "@/lib/auth/github-settings";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage(): Promise<ReactNode> {
  const { env } = await adminPageContext();
  return <People withGithub={githubSignInOf(env) !== null} />;
}
