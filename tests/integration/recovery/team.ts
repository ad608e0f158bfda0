import { onTestFinished } from "vitest";
import type { z } from "zod";
import { toJson } from "@/lib/db/json";
import type { Snapshot } from "@/lib/hooks/snapshot-model";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import { markRecoveryDelivered } from "@/lib/recovery/deliver";
import { prepareInjection } from "@/lib/recovery/inject";
import { recoverContext } from "@/lib/recovery/recover-context";
import type { Occasion } from "@/lib/recovery/views";
import type { CheckoutReport } from "@/lib/seats/checkout-report";
import { startGithub, TOKEN, type WorldRepo } from "../../support/github";
import { insertSeat } from "../../support/rows";
import { openTestStore } from "../../support/store";

export const REPO = "acme/grid";
const DIR = "/home/dev/grid";

type Extras = Partial<z.input<typeof sendMessage.spec.input>>;

/** Grace, who is to be recovered, and her teammate Vega. `repo` is what GitHub holds; null is a project off GitHub. */
export async function openTeam(repo: WorldRepo | null = {}, { token = TOKEN } = {}) {
  const github = await startGithub({ repos: repo ? { [REPO]: repo } : {} });
  onTestFinished(() => github.close());
  const test = await openTestStore({ ...github.env, GITHUB_TOKEN: token });
  const place = { repo: repo ? REPO : undefined, dir: DIR };
  const seat = await insertSeat(test.runtime, "grace", place);
  const grace = test.asSeat(seat);
  const vega = test.asSeat(await insertSeat(test.runtime, "vega", place));
  const tick = async <T>(work: Promise<T>) => work.finally(() => test.clock.advance(1000));
  const send = async (from: typeof grace, to: string, subject: string, body: string, extras: Extras = {}) =>
    (await tick(sendMessage(from, { to, subject, body, ...extras }))).messageId;

  return {
    ...test,
    github,
    seat,
    grace,
    vega,
    send,
    handOver: (body: string, extras: Extras = {}) =>
      send(grace, "@me", "Handover", body, { taggedConcepts: ["sunset-protocol-handover"], ...extras }),
    mail: (subject: string, body: string) => send(vega, "@grace", subject, body),
    remember: async (prompt: string, response: string, by = grace, thought = "None.") =>
      (await tick(addMemory(by, { prompt, thought, response }))).id,
    async recover(input: z.input<typeof recoverContext.spec.input> = {}) {
      const result = await tick(recoverContext(grace, input));
      const statuses = Object.fromEntries(result.checks.map(({ key, status }) => [key, status]));
      const section = (title: string) =>
        result.brief.split("\n\n## ").find((part) => part.startsWith(title)) ?? "";
      const line = (key: string) => new RegExp(`^(?:- )?${key}: (.*)$`, "m").exec(result.ledger)?.[1];
      return { ...result, statuses, section, line, stale: section("No longer true") };
    },
    inject: (sessionId: string, occasion: Occasion = "compaction", snapshot: Snapshot | null = null) =>
      tick(prepareInjection(grace, { seatId: seat.id, sessionId }, { occasion, snapshot, budget: 10_000 })),
    receive: (id: string) => tick(test.store.write((tx) => markRecoveryDelivered(tx, grace, id))),
    /** Grace, calling from one of her sessions. */
    from: (sessionId: string) => ({ ...grace, caller: { ...grace.caller, sessionId } }) as typeof grace,
    endSession: (externalId: string) =>
      tick(
        test.store.write((tx) =>
          tx.session.updateMany({
            where: { externalId },
            data: { activity: "ended", lastActivityAt: test.runtime.now() },
          }),
        ),
      ),
    async isRead(id: string) {
      const where = { recipientId: seat.id, message: { id } };
      return (await test.store.read.delivery.findFirstOrThrow({ where })).readAt !== null;
    },
    reportCheckout: (report: CheckoutReport) =>
      test.store.write((tx) =>
        tx.checkout.create({
          data: { host: seat.host, dir: DIR, report: toJson(report), reportedAt: test.runtime.now() },
        }),
      ),
    /** A live session of Grace's with one open turn, or without a prompt none. */
    startSession: (
      externalId: string,
      prompt: string | null,
      lane: { laneRepo?: string; laneNumber?: number; laneBranch?: string } = {},
    ) =>
      tick(
        test.store.write(async (tx) => {
          const at = test.runtime.now();
          const owner = { seatId: seat.id, projectId: seat.projectId };
          const times = { startedAt: at, lastActivityAt: at };
          const kind = {
            harness: seat.harness,
            role: "main",
            activity: "working",
            tracker: {},
            sparkline: [],
          };
          await tx.session.create({
            data: { ...owner, ...times, ...kind, externalId, laneRepo: REPO, ...lane },
          });
          if (prompt === null) return;
          const lists = { tools: [], files: [`${DIR}/src/${externalId}.ts`], refs: [] };
          const text = { prompt, thought: "", response: "" };
          await tx.memory.create({
            data: {
              ...owner,
              ...lists,
              ...text,
              id: externalId,
              kind: "turn",
              sessionId: externalId,
              at,
              open: true,
            },
          });
        }),
      ),
  };
}
