import { ArrowRight } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { GithubConnection } from "@/components/github/github-connection";
import { WatchedFolders } from "@/components/sources/watched-folders";
import { ButtonLink } from "@/components/ui/button";
import { adminPageContext } from "@/lib/auth/page-context";

export const metadata: Metadata = { title: "Welcome" };

export default async function WelcomePage(): Promise<ReactNode> {
  const { caller } = await adminPageContext();
  return (
    <div className="mx-auto grid max-w-2xl grid-cols-1 gap-4 sm:pt-8">
      <header className="mb-1">
        <h1 className="font-semibold text-xl tracking-tight wrap-anywhere">Welcome, {caller.name}</h1>
        <p className="mt-1 text-base text-muted">
          Choose the folders to watch, and your agents appear on the Team page. GitHub is optional.
        </p>
      </header>
      <WatchedFolders />
      <GithubConnection />
      <footer className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-muted">Both can be changed later, in Settings.</p>
        <ButtonLink href="/" variant="primary">
          Go to Team
          <ArrowRight aria-hidden className="size-3.5" />
        </ButtonLink>
      </footer>
    </div>
  );
}
