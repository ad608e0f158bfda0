import { z } from "zod";
import { hasRole } from "@/lib/auth/permissions";
import type { Context } from "@/lib/core/context";
import { defineOperation } from "@/lib/core/operation";
import { listSeats } from "@/lib/seats/roster";
import { presenceSchema, type SeatView } from "@/lib/seats/views";
import { addresseeSchema, peopleToWriteTo } from "./people";

/** A seat between turns still counts as online for this long. */
const ONLINE_FOR_MS = 15 * 60_000;

const names = z.array(z.string());
const agentSchema = z.object({
  id: z.string(),
  harness: z.string(),
  model: z.string().nullable(),
  project: z.string(),
  presence: presenceSchema,
  lastActivityAt: z.string().nullable(),
  level: z.string(),
  lane: z.string().nullable(),
});

type Band = "online" | "idle" | "dark" | "neverConnected";

function bandOf({ presence, lastActivityAt }: SeatView, now: Date): Band {
  if (presence === "never-connected") return "neverConnected";
  if (presence === "offline" || presence === "unknown") return "dark";
  return lastActivityAt && now.getTime() - Date.parse(lastActivityAt) < ONLINE_FOR_MS ? "online" : "idle";
}

function presentAgent({
  name,
  harness,
  model,
  project,
  presence,
  lastActivityAt,
  health,
  lane,
}: SeatView): z.infer<typeof agentSchema> {
  return {
    id: `@${name}`,
    harness,
    model,
    project: project.name,
    presence,
    lastActivityAt,
    level: health.level,
    lane: lane?.number ? `${lane.repo ?? ""}#${lane.number}` : (lane?.branch ?? null),
  };
}

async function wholeRoster(ctx: Context, cursor?: string): Promise<SeatView[]> {
  const { seats, nextCursor } = await listSeats(ctx, { limit: 500, cursor });
  return nextCursor ? [...seats, ...(await wholeRoster(ctx, nextCursor))] : seats;
}

export const whoIsOnline = defineOperation({
  name: "mail.whoIsOnline",
  summary:
    "The team's seats by presence, and the people you can write to. verbose adds each one's project, lane and health level.",
  allow: ["seat", "viewer"],
  input: z.strictObject({
    family: z
      .string()
      .trim()
      .toLowerCase()
      .max(100)
      .default("")
      .describe("Part of a harness's or model's name."),
    verbose: z.boolean().default(false),
  }),
  output: z.object({
    generatedAt: z.string(),
    summary: z.string(),
    online: names,
    idle: names,
    dark: names,
    neverConnected: names,
    /** They are given no new work, and are in their band as well. */
    benched: names,
    /** A viewer is not told who they are. */
    people: z.array(addresseeSchema).optional(),
    agents: z.array(agentSchema).optional(),
  }),
  async run(ctx, { family, verbose }) {
    const now = ctx.now();
    const seats = (await wholeRoster(ctx))
      .filter(({ harness, model }) => `${harness} ${model ?? ""}`.toLowerCase().includes(family))
      .sort((a, b) => a.name.localeCompare(b.name));
    const bands: Record<Band, string[]> = { online: [], idle: [], dark: [], neverConnected: [] };
    for (const seat of seats) bands[bandOf(seat, now)].push(`@${seat.name}`);
    const { online, idle, dark, neverConnected } = bands;
    const hasMailbox = ctx.caller.kind === "seat" || hasRole(ctx.caller, "reader");
    return {
      generatedAt: now.toISOString(),
      summary: `${online.length} online, ${idle.length} idle, ${dark.length} dark, ${neverConnected.length} never connected.`,
      ...bands,
      benched: seats.filter(({ benched }) => benched).map(({ name }) => `@${name}`),
      people: hasMailbox ? await peopleToWriteTo(ctx.store.read) : undefined,
      agents: verbose ? seats.map(presentAgent) : undefined,
    };
  },
});
