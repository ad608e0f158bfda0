import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { visitorContext } from "@/lib/auth/page-context";

/** Drawn only by `watchbill demo`. Pages that fill the window leave `--banner` for it. */
export async function DemoBanner(): Promise<ReactNode> {
  if (!(await visitorContext()).simulated) return null;
  return (
    <aside
      aria-label="Demo"
      data-banner
      className="flex h-(--banner) items-center justify-center gap-2 whitespace-nowrap bg-ink px-4 text-canvas text-xs"
    >
      <FlaskConical aria-hidden className="size-3.5 shrink-0" />
      <p>
        <strong className="font-semibold">Demo.</strong> This team is simulated.
        <span className="max-sm:hidden"> Press anything: none of your own data or agents is touched.</span>
      </p>
    </aside>
  );
}

/** For the pages before signing in, since nobody knows the demo's passwords. */
export async function DemoEntrance(): Promise<ReactNode> {
  if (!(await visitorContext()).simulated) return null;
  return (
    <p className="text-center text-muted">
      This is the demo, which needs no account.{" "}
      {/* Not a Link: it is a request for a whole page that signs one in. */}
      <a href="/" className="font-medium text-ink underline underline-offset-2">
        Enter as its admin
      </a>
    </p>
  );
}
