import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ChangePassword } from "@/components/settings/change-password";
import { Profile } from "@/components/settings/profile";
import { getMe } from "@/lib/auth/me";
import { pageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage(): Promise<ReactNode> {
  const { person } = await getMe(await pageContext(), {});
  if (!person) return null;
  return (
    <>
      <Profile person={person} />
      {person.hasPassword && <ChangePassword name={person.name} />}
    </>
  );
}
