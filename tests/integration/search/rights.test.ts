import { expect, test } from "vitest";
import { retractMessage } from "@/lib/mail/retract";
import { sendMessage } from "@/lib/mail/send";
import { addMemory } from "@/lib/memory/add";
import { searchRecord } from "@/lib/search/search";
import { moveSessionTo } from "@/lib/sessions/move";
import { insertSeat } from "../../support/rows";
import { searchableTeam } from "./team";

async function teamWithSecrets() {
  const team = await searchableTeam();
  const agent = team.claude();
  const session = await team.archive(
    agent,
    agent.prompt("heron asked"),
    agent.command("ls", { output: "heron listed" }),
    agent.reply("Done", 9),
  );
  const own = session.seat;
  const mate = await insertSeat(team.runtime, "mate", { host: "desktop" });
  await team.store.write((tx) =>
    tx.seat.update({ where: { id: mate.id }, data: { projectId: own.projectId } }),
  );
  const stranger = await insertSeat(team.runtime, "stranger", { host: "server", repo: "acme/other" });
  await addMemory(team.asSeat(own), { prompt: "heron noted", thought: "privately egret", response: "ok" });
  await sendMessage(team.asSeat(own), { to: "@stranger", subject: "heron", body: "mailed" });
  const parts = async (...query: Parameters<typeof team.find>) =>
    (await team.find(...query)).map(({ part }) => part).sort();
  return { ...team, session, own, mate, stranger, parts };
}

test("each caller finds what it may read, and a turn once", async () => {
  const { as, asSeat, asRole, reader, own, mate, stranger, parts, find } = await teamWithSecrets();
  const machine = (host: string) => as({ kind: "machine", name: host, host });
  for (const caller of [reader, asSeat(own), machine(own.host)]) {
    expect(await parts("heron", {}, caller)).toEqual(["mail", "note", "prompt", "result"]);
    expect(await parts("heron", { kind: "memory" }, caller)).toEqual(["note", "turn"]);
    expect(await parts("heron egret", {}, caller)).toEqual(["note"]);
  }
  expect(await parts("heron", {}, asSeat(mate))).toEqual(["note", "turn"]);
  expect(await parts("heron", { seat: own.name, kind: "transcript" }, asSeat(mate))).toEqual([]);
  expect(await parts("heron", {}, asSeat(stranger))).toEqual(["mail"]);
  expect(await parts("heron", {}, machine("server"))).toEqual(["mail"]);
  expect(await parts("heron", {}, machine("desktop"))).toEqual([]);
  expect(await parts("heron", {}, machine("unknown"))).toEqual([]);
  await expect(find("heron", {}, asRole("viewer"))).rejects.toMatchObject({ code: "forbidden" });
});

test("another's thought neither matches nor shows, and a cursor does not give it away", async () => {
  const { asSeat, own, mate, snippets } = await teamWithSecrets();
  for (let n = 0; n < 3; n++) await addMemory(asSeat(own), { prompt: "a", thought: "egret", response: "b" });
  const ask = (q: string) => searchRecord(asSeat(mate), { q, limit: 1, sort: "newest" });
  expect(await ask("egret")).toEqual(await ask("unsaid"));
  expect(await snippets("noted", {}, asSeat(mate))).toEqual(["heron noted · ok"]);
});

test("retracted mail is not found, and a moved session goes with its new seat's rights", async () => {
  const { asSeat, system, session, own, stranger, parts, find } = await teamWithSecrets();
  const [mail] = await find("mailed");
  expect(mail).toMatchObject({
    seat: own.name,
    to: "@stranger",
    url: `/mail?thread=${encodeURIComponent(mail!.id)}`,
  });
  await retractMessage(asSeat(own), { messageId: mail!.id });
  expect(await find("mailed")).toEqual([]);

  await moveSessionTo(system, session.id, stranger);
  expect(await parts("listed", {}, asSeat(own))).toEqual([]);
  expect(await find("listed", {}, asSeat(stranger))).toMatchObject([{ seat: "stranger" }]);
});
