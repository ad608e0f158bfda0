import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { acceptInvitation } from "@/lib/auth/join";
import { invitePerson } from "@/lib/auth/people/invite";
import { callerOf, getPersonRow } from "@/lib/auth/people/rows";
import { randomSecret } from "@/lib/auth/secrets";
import { completeSetup, issueSetupLink } from "@/lib/auth/setup";
import type { LinkView } from "@/lib/auth/views";
import { watchFolders } from "@/lib/collector/folders";
import type { Context } from "@/lib/core/context";
import { connectGithub } from "@/lib/github/connection";
import { setRetention } from "@/lib/privacy/retention";

import { addSeat } from "@/lib/seats/add";
import { reportInstallation } from "@/lib/seats/installations";
import { Agent } from "../agents/agent";
import { PROGRAMS } from "../agents/programs";
import { checkoutOf } from "../machine/places";
import type { Stage } from "../stage";
import { DAY } from "../time";
import { BACKLOG, MILESTONE } from "./backlog";
import { CAST, NAMES, PEOPLE } from "./cast";
import { fullName } from "./job";

/** With this, a demo that is left running stops growing. */
const RETENTION_DAYS = 8;

function tokenIn(link: LinkView | null): string {
  return new URL(link?.path ?? "", "http://demo").searchParams.get("token") ?? "";
}

/** Nobody is told their passwords. */
async function addPeople(stage: Stage): Promise<void> {
  const { system } = stage;
  const remember = async (name: keyof typeof PEOPLE): Promise<unknown> =>
    stage.people.set(name, callerOf(await getPersonRow(system.store.read, name)));
  await completeSetup(system, {
    token: tokenIn(await issueSetupLink(system)),
    name: "guest",
    password: randomSecret(),
  });
  await remember("guest");
  const { link } = await invitePerson(stage.as("guest"), { name: "maren", role: PEOPLE.maren });
  await acceptInvitation(system, { token: tokenIn(link), password: randomSecret() });
  await remember("maren");
  await invitePerson(stage.as("guest"), { name: "tomas", role: PEOPLE.tomas });
}

/** What an admin does on the first day. */
export async function found(stage: Stage): Promise<void> {
  await addPeople(stage);
  const admin = stage.as("guest");
  const { host } = admin;
  const machine: Context = { ...admin, caller: { kind: "machine", name: host, host } };
  await connectGithub(admin, { token: "the-stand-in-takes-any-token" });
  await setRetention(admin, { days: RETENTION_DAYS });
  const homes = PROGRAMS.map(({ home }) => join(stage.home, home));
  for (const folder of homes) mkdirSync(folder, { recursive: true });
  await watchFolders(admin, homes);
  for (const { harness } of PROGRAMS)
    await reportInstallation(machine, { harness, project: null, installed: true });
  for (const name of NAMES) {
    const { program, repo } = CAST[name];
    const dir = checkoutOf(stage.home, name);
    const { id } = await addSeat(admin, { name, harness: program.harness, dir, repo: fullName(repo) });
    stage.team.push(new Agent(stage, { id, name }, CAST[name], dir));
  }
}

/** Once the issues that block some of them are there. */
export function fileBacklog({ world, clock }: Stage): void {
  const milestone = { title: MILESTONE.title, dueOn: new Date(clock.present + MILESTONE.dueInDays * DAY) };
  for (const { repo, number, title, body, labels, daysOld, assignee, ...wish } of BACKLOG) {
    world.open({
      ...{ repo, number, title, body, labels, author: "tomas" },
      createdAt: new Date(clock.present - daysOld * DAY),
      assignees: assignee ? [assignee] : [],
      blockedBy: (wish.blockedBy ?? []).map((blocker) => world.get(...blocker)),
      milestone: wish.milestone && milestone,
    });
  }
  world.get("web", 226).blockedBy.push(world.get("api", 414));
}
