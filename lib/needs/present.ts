import { z } from "zod";
import { WatchbillError } from "@/lib/core/errors";
import type { Incident, Reader } from "@/lib/db/types";
import { type NeedView, needKindSchema, remedySchema } from "./views";

export const needIdSchema = z.string().regex(/^[\w-]{1,100}$/, "Expected the id of a need.");

export async function getOpenIncident(db: Reader, id: string): Promise<Incident> {
  const incident = await db.incident.findFirst({ where: { id, clearedAt: null } });
  if (incident) return incident;
  throw new WatchbillError("not_found", "There is no such need. It may have cleared meanwhile.");
}

export function presentNeed(incident: Incident, now: Date): NeedView {
  const { id, seatId, name, subjectId, reason, detail, snoozedUntil: until, snoozedBy: by } = incident;
  return {
    ...{ id, seatId, name, subjectId, reason, detail },
    kind: needKindSchema.parse(incident.kind),
    remedy: remedySchema.parse(incident.remedy),
    since: incident.since.toISOString(),
    snooze: until && by && until > now ? { until: until.toISOString(), by } : null,
    alertedAt: incident.alertedAt?.toISOString() ?? null,
  };
}
