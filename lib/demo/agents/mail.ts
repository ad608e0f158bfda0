import { clip } from "@/lib/core/text";
import type { Header } from "@/lib/mail/present";
import { BACKLOG, jobFor } from "../story/backlog";
import { fullName } from "../story/job";
import { standingOf } from "../story/wording";
import type { Script } from "../time";
import type { Agent } from "./agent";

export interface Letter {
  to: string;
  subject: string;
  body: string;
  [more: string]: unknown;
}

export async function* send(agent: Agent, letter: Letter): Script<string> {
  return (yield* agent.call<{ messageId: string }>("add_message", letter)).messageId;
}

export function answer(agent: Agent, { from, subject, messageId }: Header, body: string): Script<string> {
  const about = clip(subject.replace(/^Re: /, ""), 200);
  return send(agent, { to: from, subject: `Re: ${about}`, body, inReplyTo: messageId });
}

/** A delegation's giver lets go of its job, and an open issue becomes one. */
export async function* takeOver(agent: Agent, text: string): Script {
  const giver = agent.stage.team.find(({ name }) => text.includes(`Please take over the work of @${name}.`));
  const named = text.match(/(?<=#)\d+/g)?.map(Number) ?? [];
  const wish = BACKLOG.find(({ number }) => named.includes(number));
  if (giver?.job) {
    agent.job = giver.job;
    giver.job = null;
  } else if (wish) {
    agent.job = jobFor(wish);
    yield* agent.call("claim_lane", { lane: `${fullName(wish.repo)}#${wish.number}` });
  }
}

async function* dealWith(agent: Agent, header: Header): Script {
  const { messageId: taskId, task, from, fromKind, to } = header;
  const { body } = yield* agent.call<{ body: string }>("get_message", { messageId: taskId });
  if (task?.state === "Submitted") {
    const { success } = yield* agent.call<{ success: boolean }>("transition_task", {
      taskId,
      newState: "Working",
    });
    if (!success) return;
    yield* takeOver(agent, `${header.subject}\n${body}`);
    agent.remarks.push(`I have taken on "${header.subject}" from ${from}.`);
  } else agent.remarks.push(`I have read "${header.subject}" from ${from}.`);
  // Simulated agents answer only people and scripts, so that they cannot keep each other awake.
  const isAsked = (fromKind === "person" || fromKind === "script") && to !== "AGENT:*";
  if (isAsked && agent.stage.live) {
    if (!agent.job) yield* takeOver(agent, body);
    const opening = task ? "I have taken this on." : "I have your message.";
    yield* answer(
      agent,
      header,
      `${opening} ${standingOf(agent.job)}\n\n_I am simulated: I can report on my work and take up an open issue, but no more._`,
    );
  }
}

/** Opens what has come since it last looked, oldest first, and returns the newest. */
export async function* readMail(agent: Agent): Script<Header | undefined> {
  const { messages } = yield* agent.call<{ messages: Header[] }>("list_messages", { limit: 10 });
  const fresh = messages.filter(
    ({ sentAt, handover, retracted }) => sentAt > agent.mailSeenAt && !handover && !retracted,
  );
  agent.mailSeenAt = fresh[0]?.sentAt ?? agent.mailSeenAt;
  for (const header of fresh.toReversed()) yield* dealWith(agent, header);
  return fresh[0];
}
