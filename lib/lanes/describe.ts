import type { CollisionView } from "./views";

const MAX_NAMED = 3;

export function rivalsOf({ seats }: CollisionView, seat: string): string {
  const others = seats.filter((name) => name !== seat);
  const more = others.length - MAX_NAMED;
  return others.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function describeCollision(collision: CollisionView, seat: string): string {
  return `Lane collision with ${rivalsOf(collision, seat)} on ${collision.lane}`;
}
