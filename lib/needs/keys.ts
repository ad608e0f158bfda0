interface Identified {
  seatId: string | null;
  kind: string;
  subjectId: string;
}

/** The same for a need and for the incident that stores it. */
export function keyOf({ seatId, kind, subjectId }: Identified): string {
  return `${seatId} ${kind} ${subjectId}`;
}

/** A seat, or a machine with a fault. */
export function ownerOf({ seatId, subjectId }: Omit<Identified, "kind">): string {
  return seatId ?? subjectId;
}
