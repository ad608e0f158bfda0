import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DoorCard } from "@/components/access/door-card";
import { JoinForm } from "@/components/access/join-form";
import { ROLE_MEANING } from "@/components/access/roles";
import { type PageWithQuery, queryField } from "@/components/access/search-params";
import { ButtonLink } from "@/components/ui/button";
import { invitedBy } from "@/lib/auth/join";
import { visitorContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Join" };

export default async function JoinPage(page: PageWithQuery): Promise<ReactNode> {
  const token = (await queryField(page, "token")) ?? "";
  const person = await invitedBy(await visitorContext(), token);
  if (!person) {
    return (
      <DoorCard
        title="This link no longer works"
        lead="It has been used, has expired or was replaced. Ask an admin for a new one."
      >
        <ButtonLink href="/sign-in" className="w-full">
          Go to sign-in
        </ButtonLink>
      </DoorCard>
    );
  }
  return (
    <DoorCard
      title={person.joined ? "Choose a new password" : "Join the team"}
      lead={
        person.joined
          ? "This signs you out of every other browser."
          : `You are invited with the ${person.role} role, which ${ROLE_MEANING[person.role].toLowerCase()}`
      }
    >
      <JoinForm token={token} name={person.name} action={person.joined ? "Save password" : "Join"} />
    </DoorCard>
  );
}
