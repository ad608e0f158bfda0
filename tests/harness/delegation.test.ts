import { describe, expect, test } from "vitest";
import { claudeCode } from "./rig/claude-code";
import { codex } from "./rig/codex";
import type { ModelRequest, Reply } from "./rig/model";
import { STARTED, SUBAGENT, usePair } from "./rig/pair";

const CHECKPOINT = {
  completedWork: "Uploads retry twice.",
  remainingTasks: "Add jitter to the delay.",
  keyContext: "The queue is capped at fifty.",
  files: ["src/retry.ts"],
  blockers: "Staging is down.",
};

const { team, modelOf, open } = usePair();
const action = (id: string) => team.rest(`/actions/${id}`);
const laneOf = async (seat: string) => (await team.rest(`/seats/${seat}`)).lane?.number;

function expectCheckpointOnce({ text }: ModelRequest): void {
  for (const part of Object.values(CHECKPOINT).flat()) expect(text.split(part), part).toHaveLength(2);
}

/** As a model would: by the id that it was given. */
function accept(request: ModelRequest): Reply {
  expectCheckpointOnce(request);
  const taskId = request.text.match(/MESSAGE:[0-9a-f-]{36}/g)?.at(-1);
  return { tool: "transition_task", input: { taskId, newState: "Working" } };
}

describe.each([
  { from: claudeCode, to: codex, name: "shop" },
  { from: codex, to: claudeCode, name: "mill" },
])("from $from.name", ({ from, to, name }) => {
  test(`a checkpoint goes to ${to.name}, and on to its sub-agent`, async () => {
    const other = `${name}-peer`;
    const [giver, receiver] = await Promise.all([
      open(from, team.checkout(name)),
      open(to, team.checkout(other)),
    ]);
    await Promise.all([giver.call("claim_lane", { lane: "#7" }), receiver.ask("Stand by.")]);
    // A prompt is to deliver it, so that the turn is this test's.
    await team.rest(`/seats/${other}/wake`, { route: "off" }, "PATCH");

    const { id } = await giver.call("delegate_work", { to: other, ...CHECKPOINT });
    expect([await laneOf(name), await laneOf(other)]).toEqual([7, undefined]);
    await receiver.turn("Anything new?", accept, { say: "I have it." });
    expect(await action(id)).toMatchObject({ state: "done", seat: name, to: other });
    expect([await laneOf(name), await laneOf(other)]).toEqual([undefined, 7]);

    const checkpoint = { ...CHECKPOINT, remainingTasks: "Log each retry." };
    const passed = await team.rest(`/seats/${other}/actions`, {
      kind: "delegate",
      mode: "subagent",
      checkpoint,
    });
    const [told] = await receiver.turn("Go on.", { tool: SUBAGENT });
    expect(told!.injected.at(-1)).toMatch(/a sub-agent of your own[\s\S]*> Log each retry\./);
    await expect.poll(() => action(passed.id)).toMatchObject({ state: "done" });
  });

  test(`a fresh ${to.name} takes the work over on a seat of its own`, async () => {
    const seat = `${name}-giver`;
    const cwd = team.checkout(seat);
    const giver = await open(from, cwd);
    await giver.call("claim_lane", { lane: "#8" });
    await team.rest("/messages", {
      to: seat,
      subject: "For the giver alone",
      body: "Lunch?",
      wakeSuppressed: true,
    });

    const asked = { kind: "delegate", mode: "fresh", harness: to.harness, checkpoint: CHECKPOINT };
    const look = { shell: 'echo "$PWD token=[$GITHUB_TOKEN]"' };
    let id = "";
    const requests = await modelOf(to).play(STARTED, [accept, look, { say: "Done." }], async () => {
      ({ id } = await team.rest(`/seats/${seat}/actions`, asked));
      await expect.poll(async () => (await action(id)).detail).toContain("ended");
    });
    expect(requests[1]!.toolResult).toContain('"success":true');
    expect((await action(id)).detail).toMatch(/accepted the work\. Its run has ended\. .*resume/);
    expect(requests[0]!.injected.join("\n")).toContain(`you are the seat ${seat}-2, with no unread mail`);
    expect(requests.at(-1)!.toolResult).toContain(`${cwd} token=[]`);
    expect([await laneOf(seat), await laneOf(`${seat}-2`)]).toEqual([undefined, 8]);
    expect(await team.rest(`/seats/${seat}`)).toMatchObject({ unread: 1, liveSessions: 1 });
  });
});
