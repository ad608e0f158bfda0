import Link from "next/link";
import type { ReactNode } from "react";
import { seatPath } from "./looks";

/** A seat's name at the head of its row. One that is cut short shows whole on hover. */
export function SeatLink({ name, tab }: { name: string; tab?: string }): ReactNode {
  return (
    <Link
      href={seatPath(name, tab)}
      prefetch={false}
      title={name}
      className="truncate font-semibold leading-6 hover:underline"
    >
      {name}
    </Link>
  );
}
