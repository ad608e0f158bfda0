import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { canStartCluster, startCluster } from "@/tests/support/cluster";
import { scratchFolder } from "@/tests/support/databases";
import { startGithub, type WorldIssue } from "@/tests/support/github";
import { delivery } from "@/tests/support/github/webhook";
import { queryPostgres } from "@/tests/support/postgres";
import { leaderFirst, type Replica, startReceiver, startReplica, until } from "@/tests/support/replicas";
import { appendTo, claudeSession } from "@/tests/support/transcripts";

const REPO = "acme/shop";
const WATCHBILL_SECRET = "one secret for all the replicas of this test";
const PATIENT = { timeout: 300_000 };

async function ownCluster() {
  const cluster = await startCluster();
  onTestFinished(cluster.remove);
  return { ...cluster, rows: async (sql: string) => (await queryPostgres(cluster.url, sql)).rows };
}

async function adminToken(replica: Replica): Promise<string> {
  return JSON.parse((await replica.cli(["token", "create", "--role", "admin", "--json"])).stdout).token;
}

test.skipIf(!canStartCluster)(
  "two replicas act as one, through a database's crash and the leader's",
  PATIENT,
  async () => {
    const issues: WorldIssue[] = [1, 2].map((number) => ({ number, title: `Issue ${number}` }));
    const [cluster, github, receiver] = await Promise.all([
      ownCluster(),
      startGithub({ repos: { [REPO]: { issues } } }),
      startReceiver(),
    ]);
    onTestFinished(() => github.close());
    const { rows } = cluster;
    const [watched, checkout] = [scratchFolder(), scratchFolder()];
    const env = { ...github.env, GITHUB_TOKEN: github.token, WATCHBILL_SECRET };

    // They start together, each in a home of its own, and watch the same folder under the same host name.
    const start = (name: string) => startReplica(name, cluster.url, { env, args: ["--watch", watched] });
    const both = await Promise.all([start("a"), start("b")]);
    expect(both.filter(({ output }) => /migrations applied/.test(output()))).toHaveLength(1);
    expect(
      await rows("SELECT migration_name FROM _prisma_migrations GROUP BY 1 HAVING count(*) > 1"),
    ).toEqual([]);
    expect(await rows(`SELECT 1 FROM "AccessLink"`), "neither replaces the other's set-up link").toHaveLength(
      2,
    );
    const stranger = startReplica("c", cluster.url).catch((error: Error) => error.message);
    const token = await adminToken(both[0]);
    expect(await stranger).toMatch(/runs on this database with a different secret\. Set WATCHBILL_SECRET/);

    // What one writes, the other streams, unseals and redacts by.
    let [leader, standby] = await leaderFirst(cluster.url, ...both);
    const stream = await leader.follow(token);
    const admin = standby.as(token);
    const seat = (name: string, dir?: string) =>
      admin("POST", "/seats", { name, harness: "claude-code", repo: REPO, dir });
    const [ada, bo] = [await seat("ada", checkout), await seat("bo")];
    await until(() => expect(stream.text).toContain(`{"topic":"seat","seatId":"${bo.id}"}`));
    await admin("PUT", "/privacy/patterns", { patterns: ["ACME-\\d+"] });
    await until(() =>
      expect(readFileSync(join(leader.home, ".watchbill/redaction.json"), "utf8")).toContain("ACME"),
    );
    const { excluded } = await admin("POST", "/privacy/excluded", { folder: "/srv/private" });
    await until(() => leader.as(token)("DELETE", `/privacy/excluded/${excluded[0].id}`));
    await until(async () => expect((await admin("GET", "/privacy")).excluded).toEqual([]));
    await admin("PATCH", "/alerts", { webhookUrl: `${receiver.url}/alerts` });
    await admin("PATCH", "/seats/bo/wake", { webhookUrl: `${receiver.url}/wakes` });
    await admin("PATCH", "/seats/ada/policies", { red: "checkpoint" });
    const { secret } = await admin("POST", "/github/webhook", {});

    // A session turns red, one wake is asked of both replicas, and a lane is claimed.
    const session = claudeSession({ cwd: checkout });
    const transcript = join(watched, session.relativePath);
    const failures = [1, 2, 3].map(() => session.command("npm test", { failed: true, tokens: 160_000 }));
    appendTo(transcript, session.prompt("Mend the build"), ...failures);
    const asked = await Promise.all(
      both.map((each) =>
        each.as(token)("POST", "/seats/bo/actions", { kind: "wake" }, { "idempotency-key": "k" }),
      ),
    );
    expect(asked[0].id).toBe(asked[1].id);
    const mail = (via: Replica, to: string, subject: string) =>
      via.as(ada.token)("POST", "/messages", {
        to,
        subject,
        body: "Please look at this now.",
        priority: "high",
      });
    await mail(standby, "@me", "[lane-claim] #1");
    const lanes = async (via: Replica) => JSON.stringify(await via.as(token)("GET", "/work"));
    await until(async () => expect(await lanes(standby)).toContain("Issue 1"));
    await until(() =>
      expect(receiver.at("/alerts")).toEqual([
        expect.objectContaining({ text: expect.stringContaining("ada") }),
      ]),
    );
    expect(receiver.at("/wakes")).toHaveLength(1);
    expect(await rows(`SELECT "kind" FROM "Action" ORDER BY 1`)).toEqual([
      { kind: "checkpoint" },
      { kind: "wake" },
    ]);
    const polls = github.requests.map(({ query }) => query);
    expect(polls.length).toBeGreaterThan(2);
    expect(polls).toEqual([...new Set(polls)]);

    // GitHub's webhook comes to the one that does not poll.
    issues[0]!.title = "Issue 1, renamed";
    const event = delivery(secret, "issues", { repository: { full_name: REPO }, issue: { number: 1 } });
    expect((await standby.send("POST", "/github/webhook/events", event.body, event.headers)).status).toBe(
      200,
    );
    await until(async () => expect(await lanes(standby)).toContain("renamed"));

    // The database crashes while a wake is on its way.
    let answer = () => {};
    receiver.held = new Promise<void>((resolve) => {
      answer = resolve;
    });
    await mail(standby, "@bo", "Before the crash");
    await until(() => expect(receiver.at("/wakes")).toHaveLength(2));
    const logged = both.map(({ output }) => output().length);
    await cluster.stop("immediate");
    answer();
    appendTo(transcript, session.reply("Written during the outage.", 161_000));
    for (const each of both) {
      await until(() => expect(each.output()).toContain("lost the database"));
      const answers = await Promise.all([
        fetch(`${each.url}/api/healthz`),
        fetch(`${each.url}/sign-in`),
        each.send("POST", "/seats", { name: "cy", harness: "codex" }, { authorization: `Bearer ${token}` }),
        ...Array.from({ length: 20 }, () =>
          each.send("GET", "/seats", undefined, { authorization: `Bearer ${token}` }),
        ),
      ]);
      expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([503]));
      for (const refusal of answers) expect(await refusal.text()).toContain("The database does not answer");
    }
    await cluster.start();

    [leader, standby] = await leaderFirst(cluster.url, ...both);
    for (const each of both)
      await until(async () => expect((await fetch(`${each.url}/api/healthz`)).status).toBe(200));
    await until(async () =>
      expect(await rows(`SELECT 1 FROM "Memory" WHERE "response" LIKE '%during the outage%'`)).toHaveLength(
        1,
      ),
    );
    const cy = await standby.as(token)("POST", "/seats", { name: "cy", harness: "codex" });
    await until(() => expect(stream.text, "the stream outlived the outage").toContain(cy.id));
    const wakeStates = async () =>
      (await rows(`SELECT "state" FROM "Dispatch" ORDER BY "takenAt"`)).map(({ state }) => state);
    await until(async () => expect(await wakeStates()).toEqual(["delivered", "delivered"]));
    for (const [index, { output }] of both.entries()) {
      expect(output()).not.toContain("Warning");
      expect(output().slice(logged[index]).trim().split("\n").length, output()).toBeLessThan(10);
    }

    // The leader is killed with a read of GitHub, a wake and an alert in hand.
    receiver.held = new Promise(() => {});
    const reading = new Promise<void>((resolve) => {
      github.onRequest = ({ query }) => {
        if (!query?.includes("blockedBy") || !query.startsWith("query Live")) return;
        resolve();
        return receiver.held;
      };
    });
    await mail(standby, "@me", "[lane-claim] #2");
    await reading;
    await mail(standby, "@bo", "Before the kill");
    leader
      .as(token)("POST", "/alerts/test", {})
      .catch(() => {});
    const sent = () => [receiver.at("/wakes").length, receiver.at("/alerts").length];
    await until(() => expect(sent()).toEqual([3, 2]));
    await leader.signal("SIGKILL");
    receiver.held = null;
    // In place of waiting for its claims to run out.
    await rows(`UPDATE "Dispatch" SET "takenAt" = "takenAt" - interval '30 seconds';
    UPDATE "AlertDelivery" SET "dueAt" = "dueAt" - interval '60 seconds';
    INSERT INTO "Change" ("topic", "at") VALUES ('alerts', now()); NOTIFY watchbill`);

    await until(async () =>
      expect(await wakeStates()).toEqual(["delivered", "delivered", "failed", "delivered"]),
    );
    await until(async () =>
      expect(await rows(`SELECT 1 FROM "GithubCache" WHERE "key" = '${REPO}#2'`)).toHaveLength(1),
    );
    await until(async () =>
      expect(await rows(`SELECT 1 FROM "AlertDelivery" WHERE "state" <> 'sent'`)).toEqual([]),
    );
    expect(sent()).toEqual([4, 3]);
    expect(await rows(`SELECT 1 FROM "Action" WHERE "kind" = 'checkpoint'`)).toHaveLength(1);
  },
);

test.skipIf(!canStartCluster || process.env.WATCHBILL_TEST_QUICK)(
  "replicas share a home, a frozen leader is replaced, and a server alone may have a new secret",
  PATIENT,
  async () => {
    const cluster = await ownCluster();
    const home = scratchFolder();
    const inHome = (path: string) => join(home, ".watchbill", path);
    const first = await startReplica("a", cluster.url, { home });
    await leaderFirst(cluster.url, first);
    mkdirSync(inHome("uploads/file-under-way"), { recursive: true });
    const credentials = () => JSON.parse(readFileSync(inHome("credentials.json"), "utf8"));
    const before = credentials();
    const second = await startReplica("b", cluster.url, { home });
    expect(credentials()).toEqual({ ...before, url: second.url });
    expect(existsSync(inHome("uploads/file-under-way"))).toBe(true);

    process.kill(first.pid, "SIGSTOP");
    await leaderFirst(cluster.url, second).finally(() => process.kill(first.pid, "SIGCONT"));
    await until(() => expect(first.output()).toContain("the database is back"));
    expect((await leaderFirst(cluster.url, first, second))[0].name).toBe("b");

    mkdirSync(inHome("uploads/file-left-behind"));
    await second.signal("SIGKILL");
    await leaderFirst(cluster.url, first);
    await until(() => expect(credentials()).toEqual(before));
    await until(() => expect(existsSync(inHome("uploads/file-left-behind"))).toBe(false));

    await first.stop();
    rmSync(inHome("secret"));
    const third = await startReplica("c", cluster.url, { home });
    expect(third.output()).toContain("people must sign in again");
    await expect(startReplica("d", cluster.url, { env: { WATCHBILL_SECRET: "short" } })).rejects.toThrow(
      "at least 32 characters",
    );
  },
);
