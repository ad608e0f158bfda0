import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { DoorCard } from "@/components/access/door-card";
import { type PageWithQuery, queryField } from "@/components/access/search-params";
import { SetupForm } from "@/components/access/setup-form";
import { visitorContext } from "@/lib/auth/page-context";
import { isSetupLink, needsSetup } from "@/lib/auth/setup";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage(page: PageWithQuery): Promise<ReactNode> {
  const ctx = await visitorContext();
  if (!(await needsSetup(ctx))) redirect("/sign-in");
  const token = await queryField(page, "token");
  if (token && (await isSetupLink(ctx, token))) {
    return (
      <DoorCard
        title="Create the admin"
        lead="This account is kept on this server. You can invite others later."
      >
        <SetupForm token={token} />
      </DoorCard>
    );
  }
  return (
    <DoorCard
      title={token ? "This link no longer works" : "Open the link in your terminal"}
      lead={
        token
          ? "A set-up link lasts a day, and each start of the server replaces it. Use the newest one in your terminal."
          : "Watchbill has no admin yet, and no default password. When it started, it printed a one-time link that creates one."
      }
      footnote="Lost it? Stop Watchbill and start it again."
    />
  );
}
