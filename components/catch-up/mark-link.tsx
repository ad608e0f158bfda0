import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import type { Mark } from "@/lib/catch-up/views";

export function MarkLink({ mark, ...rest }: { mark: Mark } & Omit<ComponentProps<"a">, "href">): ReactNode {
  if (mark.url.startsWith("/")) return <Link href={mark.url} prefetch={false} {...rest} />;
  return <a href={mark.url} target="_blank" rel="noreferrer" {...rest} />;
}
