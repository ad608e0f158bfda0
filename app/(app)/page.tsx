import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Team } from "@/components/team/team";
import { pageContext } from "@/lib/auth/page-context";
import { listNeeds } from "@/lib/needs/list";
import { listSeats } from "@/lib/seats/roster";

export const metadata: Metadata = { title: "Team" };

/** The first screen comes drawn, so that it waits for no script. */
export default async function TeamPage(): Promise<ReactNode> {
  const ctx = await pageContext();
  const [{ seats, nextCursor }, needs] = await Promise.all([
    listSeats(ctx, { limit: 500 }),
    listNeeds(ctx, {}),
  ]);
  return <Team seatsJson={nextCursor ? undefined : JSON.stringify(seats)} needs={needs} />;
}
