import { useState } from "react";
import type { Ability, ActionView } from "@/lib/actions/views";
import type { DelegationOptions } from "@/lib/delegation/views";
import type { SeatView } from "@/lib/seats/views";

export type Mode = NonNullable<ActionView["mode"]>;

const NO_SEATS: Ability = {
  works: "never",
  reason: "There is no other seat.",
  fix: "Start an agent in another checkout, or run `watchbill seat add`.",
};

function seatAbility({ name, health, benched, wake, connected, hooks }: SeatView): Ability {
  if (benched || (health.level === "red" && !health.past)) {
    const reason = `${name} is ${benched ? "benched" : "red"}, so it is not woken for new work. The checkpoint waits in its mailbox.`;
    return { works: "later", reason, fix: null };
  }
  if (!connected && hooks.state === "none") {
    return { works: "later", reason: `${name} is not connected, so it cannot accept yet.`, fix: hooks.fix };
  }
  return wake.state === "armed" || wake.state === "pending"
    ? { works: "now", reason: `${name} is woken for it once it is idle.`, fix: null }
    : { works: "later", reason: `The checkpoint waits in ${name}'s mailbox. ${wake.reason}`, fix: wake.fix };
}

export interface Choice {
  mode: Mode;
  /** The receiving seat, if one has been picked. */
  to: string;
  harness: string;
}

export interface Receivers extends DelegationOptions {
  seats: SeatView[];
}

/** The instruction to start a sub-agent reaches the giver as a refresh would. It queues even if nothing does yet. */
export function receiversOf(giver: SeatView, seats: SeatView[], options: DelegationOptions): Receivers {
  const { refresh } = giver.abilities;
  const waits = options.subagent.works === "now" && refresh.works !== "now";
  return { seats, ...options, ...(waits && { subagent: { ...refresh, works: "later" } }) };
}

export function abilityOf(
  { seats, subagent, fresh }: Receivers,
  { mode, to, harness }: Choice,
): Ability | undefined {
  if (mode === "subagent") return subagent;
  if (mode === "fresh") return fresh.find((option) => option.harness === harness);
  const receiver = seats.find(({ name }) => name === to);
  return seats.length === 0 ? NO_SEATS : receiver && seatAbility(receiver);
}

/** Until a person picks, it is the first that can work. The giver's own harness is preferred. */
export function useChoice(
  giver: SeatView,
  receivers?: Receivers,
): [Choice, (change: Partial<Choice>) => void] {
  const [picked, setPicked] = useState<Partial<Choice>>({});
  const { seats = [], fresh = [], subagent } = receivers ?? {};
  const startable = fresh.filter(({ works }) => works !== "never");
  const harnesses = (startable.length > 0 ? startable : fresh).map(({ harness }) => harness);
  const alone = startable.length === 0 && subagent?.works !== "never" ? "subagent" : "fresh";
  const choice: Choice = {
    mode: seats.length > 0 ? "seat" : alone,
    to: "",
    harness: harnesses.includes(giver.harness) ? giver.harness : (harnesses[0] ?? ""),
    ...picked,
  };
  return [choice, (change) => setPicked({ ...choice, ...change })];
}
