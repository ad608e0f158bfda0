import type { Project } from "@/lib/db/types";
import { findSeat } from "@/lib/seats/find";
import { type Intake, nameOf, seatsOf, teamProject } from "./roster";

export interface Correspondent {
  id: string;
  kind: "seat" | "person";
  name: string;
  project: Project;
}

/** Who each address is. A human or a role gets no seat, and no mailbox unless someone here has that name. */
export async function partiesOf(
  intake: Intake,
  identities: readonly string[],
  humans: readonly string[],
): Promise<(identity: string) => Correspondent> {
  const { tx } = intake;
  const people = await tx.person.findMany({ where: { removedAt: null }, select: { id: true, name: true } });
  const humanNames = new Set(humans.map(nameOf));
  const others = new Map<string, Pick<Correspondent, "id" | "name">>();
  const distinct = [...new Set(identities)];
  for (const identity of distinct) {
    const name = nameOf(identity);
    const person = people.find((one) => nameOf(one.name) === name);
    const isAgent = !person && !humanNames.has(name) && !/^(?:human|role):/i.test(identity);
    if (!isAgent && !(await findSeat(tx, name))) others.set(identity, person ?? { id: `neo:${name}`, name });
  }
  const seatOf = await seatsOf(
    intake,
    distinct.filter((identity) => !others.has(identity)),
  );
  const project = await teamProject(intake);
  return (identity) => {
    const other = others.get(identity);
    return other ? { ...other, kind: "person", project } : { ...seatOf(identity), kind: "seat" };
  };
}
