import { expect, onTestFinished, test } from "vitest";
import { readLive } from "@/lib/github/live";
import { startGithub } from "../../support/github";
import { openTeam } from "../../support/mcp-team";

test("commitments are declared or detected, and only their author resolves them", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const messageId = await ada.send("@bo", "Thanks. I'll review #415 after lunch.");
  await ada.send("@bo", "I will say no more.", {
    commitments: [{ kind: "ruling", text: "No new flags.", ref: "7" }],
  });
  await ada.send("@me", "I will tidy up.");

  const { commitments } = await ada.call("list_commitments");
  expect(commitments).toMatchObject([
    { kind: "ruling", text: "No new flags.", ref: "acme/grid#7", detected: false },
    {
      kind: "promise",
      text: "I'll review #415 after lunch.",
      ref: "acme/grid#415",
      detected: true,
      messageId,
      to: "@bo",
    },
  ]);
  expect((await bo.call("list_commitments")).total).toBe(0);
  expect((await bo.refusal("resolve_commitment", { id: commitments[1].id })).code).toBe("not_found");
  await ada.call("resolve_commitment", { id: commitments[1].id, resolution: "Reviewed." });
  expect((await ada.call("list_commitments")).commitments).toEqual([commitments[0]]);
});

test("a commitment with a ref that is none refuses the whole message", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  const commitments = [{ kind: "claim", text: "Mine.", ref: "the grid thing" }];
  expect(
    (await ada.refusal("add_message", { to: "AGENT:*", subject: "a", body: "b", commitments })).message,
  ).toContain("#12");
  expect(await team.store.read.message.count()).toBe(0);
});

test("a detected commitment ends with its lane, and a declared one outlives it", async () => {
  const lane = { number: 5, state: "merged" as const, closedAt: "2026-12-25T07:00:00Z" };
  const github = await startGithub({ repos: { "acme/grid": { pulls: [lane] } } });
  onTestFinished(github.close);
  const team = await openTeam(github.env);
  const ada = await team.agent("ada");
  await team.addSession(ada.seat, "live", 5);
  await ada.send("AGENT:*", "I will rebase.");
  await ada.send("AGENT:*", "Noted.", { commitments: [{ kind: "promise", text: "Write it up." }] });

  expect((await ada.call("list_commitments")).total).toBe(2);
  await readLive(team.runtime, { refs: [{ repo: "acme/grid", number: 5 }], branches: [], repos: [] });
  expect((await ada.call("list_commitments")).commitments).toMatchObject([{ text: "Write it up." }]);
});

test("reads links to a GitHub Enterprise host in mail, commitments and memories", async () => {
  const team = await openTeam({ GITHUB_API_URL: "http://localhost:1/api/v3" });
  const [ada] = [await team.agent("ada"), await team.agent("bo")];
  const link = "https://localhost/acme/grid/pull/7";
  await ada.send("@bo", `I will review ${link} today.`);
  await ada.send("@bo", "Noted.", { commitments: [{ kind: "claim", text: "Mine.", ref: link }] });
  await ada.remember(`Merged ${link}`);

  const ref = "acme/grid#7";
  expect((await ada.call("list_commitments")).commitments).toMatchObject([{ ref }, { ref }]);
  expect((await team.store.read.message.findFirst({ orderBy: { seq: "asc" } }))?.refs).toEqual([ref]);
  expect((await team.store.read.memory.findFirst())?.refs).toEqual([ref]);
});

test("a delegated checkpoint's plans are no promises of the seat that hands them over", async () => {
  const team = await openTeam();
  const [ada] = [await team.agent("ada"), await team.agent("bo")];
  const checkpoint = {
    completedWork: "Parser.",
    remainingTasks: "I will write the printer.",
    keyContext: "None.",
    files: ["a.ts"],
  };
  const { body } = await ada.rest("POST", "/seats/ada/actions", { kind: "delegate", to: "bo", checkpoint });
  expect(body.state).toBe("queued");
  expect((await ada.call("list_commitments")).commitments).toEqual([]);
});
