import { expect, test } from "vitest";
import { runGit } from "../../support/git";
import { openMachine } from "./machine";

const SETTINGS = ".openclaw/openclaw.json";
const PLUGIN = ".openclaw/extensions/watchbill/index.mjs";
const OWN = [
  "\uFEFF// mine",
  "{",
  "\tgateway: { port: 0x4965, auth: { token: 'it\\'s // secret' } },",
  "\tplugins: {",
  "\t\tallow: ['slack', /* for now */ ],",
  "\t\tentries: { slack: { enabled: true } } // keep",
  "\t},",
  "}",
].join("\r\n");

test("OpenClaw is connected in its user's JSON5, examined, and disconnected without a trace", async () => {
  const machine = await openMachine({ [SETTINGS]: OWN });
  const faults = async () =>
    Object.keys(await machine.faults()).filter((check) => check.startsWith("openclaw"));
  const before = machine.tree();
  expect(JSON.stringify(await machine.connect("openclaw", { dryRun: true }))).not.toContain("secret");
  expect(machine.tree()).toEqual(before);

  expect((await machine.connect("openclaw")).steps).toEqual([]);
  const connected = machine.read(SETTINGS);
  expect(new Function(`return (${connected})`)()).toMatchObject({
    gateway: { port: 18789, auth: { token: "it's // secret" } },
    plugins: {
      allow: ["slack", "watchbill"],
      entries: { slack: { enabled: true }, watchbill: { hooks: { allowConversationAccess: true } } },
    },
  });
  for (const comment of ["// mine", "/* for now */", "// keep"]) expect(connected).toContain(comment);
  expect([(await machine.connect("openclaw")).files, await faults()]).toEqual([[], []]);

  for (const [from, to, check] of [
    ["allow:", "enabled: false, allow:", "hooks"],
    ["allow:", "deny: ['watchbill'], allow:", "hooks"],
    ["gateway:", "tools: { allow: ['read'] }, gateway:", "hooks"],
    ["gateway:", "$include: './base.json5', gateway:", "hooks"],
    ["gateway:", "gateway", "settings"],
  ] as const) {
    machine.write(SETTINGS, connected.replace(from, to));
    expect(await faults(), to).toEqual([`openclaw ${check}`]);
  }
  await expect(machine.connect("openclaw")).rejects.toThrow(/line 3: this is not JSON5.*Nothing was changed/);
  machine.write(SETTINGS, connected);
  machine.write(PLUGIN, "// an older one");
  expect(await faults()).toEqual(["openclaw plugin"]);

  await machine.disconnect("openclaw");
  expect(machine.tree()).toEqual(before);
});

test("an included section is edited where it is, an empty allow list stays empty, and --project is refused", async () => {
  const main = "{ plugins: { $include: './plugins.json5' } }";
  const machine = await openMachine({
    [SETTINGS]: main,
    ".openclaw/plugins.json5": "{ allow: [] }",
    "app/a": "",
  });
  runGit(machine.path("app"), "init");
  await expect(machine.connect("openclaw", { project: true }, machine.path("app"))).rejects.toThrow(
    "--project:",
  );

  await machine.connect("openclaw");
  expect(machine.read(SETTINGS)).toBe(main);
  expect(machine.read(".openclaw/plugins.json5")).toMatch(/^\{ allow: \[\], "entries": \{"watchbill"/);
});
