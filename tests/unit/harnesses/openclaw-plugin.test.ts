import fc from "fast-check";
import { expect, test } from "vitest";
import { Draft } from "@/lib/connect/edit/draft";
import { valueAt } from "@/lib/connect/edit/json-read";
import { removeValue, setValue } from "@/lib/connect/edit/json-write";
import { asJson5 } from "@/lib/harnesses/openclaw/connect/json5";
import { conversationOf, notesBeside, storeNotes } from "@/lib/harnesses/openclaw/plugin/conversation";
import { audienceOf, type Gateway, hasTools } from "@/lib/harnesses/openclaw/plugin/gateway";
import type { Message } from "@/lib/harnesses/openclaw/plugin/host";

/** JSON5 is JavaScript, which makes the engine a second parser. */
const evaluate = (text: string) => new Function(`return (${text}\n)`)();

test("an edit of any JSON5 adds its one value, and taking that out leaves the rest and every comment", () => {
  const gap = fc.constantFrom("", " ", "\n  ", " /* }, */ ", " // ',\n", "\u00a0");
  const value = fc.constantFrom(
    "'a,}'",
    '"é😀//"',
    "0xff",
    ".5",
    "+1",
    "Infinity",
    "null",
    "[1,]",
    "{x:{},}",
    "'a\\\nb'",
  );
  const key = fc.constantFrom("a", "$b", "'c d'", '"e"', "größe");
  const member = fc.tuple(gap, key, fc.constant(":"), gap, value, gap).map((parts) => parts.join(""));
  const object = fc
    .tuple(fc.array(member, { minLength: 1, maxLength: 4 }), fc.constantFrom("", ","), gap)
    .map(([members, comma, end]) => `{${members.join(",")}${comma}${end}}`);
  const commentsIn = (text: string) => text.match(/\/\* \}, \*\/|\/\/ ',/g);
  fc.assert(
    fc.property(object, (text) => {
      const draft = asJson5(new Draft("openclaw.json", text));
      setValue(draft, ["plugins", "ours"], { on: true });
      expect(evaluate(draft.text)).toEqual({ ...evaluate(text), plugins: { ours: { on: true } } });
      expect(valueAt(draft, ["plugins", "ours", "on"])).toBe(true);
      removeValue(draft, ["plugins", "ours"], "ours");
      expect([evaluate(draft.text), commentsIn(draft.text)]).toEqual([evaluate(text), commentsIn(text)]);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test.each([
  ["agent:main:main", "own"],
  ["agent:group:telegram:direct:7", "own"],
  ["agent:main:discord:channel:7:thread:8", "shared"],
  ["agent:main:telegram:group:-7", "shared"],
  ["hook:gmail:7", "shared"],
  ["agent:main:cron:7:run:8", "job"],
  ["agent:main:subagent:7", "subagent"],
  ["agent:main:dashboard:incognito-7", "incognito"],
])("%s is %s", (sessionKey, audience) => expect(audienceOf({ sessionKey })).toBe(audience));

test("a sub-agent has tools only if the conversation at the top has", () => {
  const parents: Record<string, string> = {
    "subagent:1": "agent:main:main",
    "subagent:2": "agent:main:slack:channel:7",
    "subagent:3": "subagent:2",
    "subagent:4": "subagent:4",
  };
  const session = {
    getSessionEntry: ({ sessionKey }: { sessionKey: string }) => ({ spawnedBy: parents[sessionKey] }),
  };
  const gateway = { host: { runtime: { agent: { session } } } } as unknown as Gateway;
  const keys = [...Object.keys(parents), "subagent:unknown"];
  expect(keys.filter((sessionKey) => hasTools(gateway, { agentId: "main", sessionKey }))).toEqual([
    "subagent:1",
  ]);
});

test("a brief is in each request once, when storing it fails and when it is stored too late", async () => {
  const session = { agentId: "main", sessionKey: "agent:main:main", sessionId: "s1", cwd: "/app" };
  const conversation = conversationOf(session);
  const history: Message[] = [];
  let locked = true;
  const gateway = {
    host: { logger: { warn() {} } },
    sdk: {
      appendMessage: async (_: object, message: Message) =>
        locked ? Promise.reject(new Error("locked")) : history.push(message),
    },
  } as unknown as Gateway;

  expect(notesBeside(conversation, history, ["BRIEF", ""])).toBe("BRIEF");
  await storeNotes(gateway, session, conversation, [{ role: "user", content: "BRIEF" }]);
  expect(notesBeside(conversation, history, ["NEWS"])).toBe("BRIEF\n\nNEWS");
  locked = false;
  await storeNotes(gateway, session, conversation, []);
  // This turn's history was loaded before the note was stored.
  expect(notesBeside(conversation, [], [])).toBe("BRIEF\n\nNEWS");
  await storeNotes(gateway, session, conversation, []);
  expect(notesBeside(conversation, history, [])).toBe("");
  expect(history).toEqual([expect.objectContaining({ content: expect.stringMatching(/BRIEF\n\nNEWS$/) })]);
});
