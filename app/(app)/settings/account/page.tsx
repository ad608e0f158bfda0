import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageWithQuery, queryField } from "@/components/access/search-params";
import { ChangePassword } from "@/components/settings/change-password";
import { Profile } from "@/components/settings/profile";
import { getMe } from "@/lib/auth/me";
import { pageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage(page: PageWithQuery): Promise<ReactNode> {
  const { person } = await getMe(await pageContext(), {});
  if (!person) return null;
  const justChanged = (await queryField(page, "changed")) !== undefined;
  return (
    <>
      <Profile person={person} />
      {person.hasPassword && <ChangePassword name={person.name} justChanged={justChanged} />}
    </>
  );
}
