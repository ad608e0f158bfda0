import { describe, expect, it } from "vitest";
import { refFactsSchema } from "@/lib/github/model";
import { TOKEN, type WorldRepo } from "@/tests/support/github";
import { REPO, refs, withGithub } from "./setup";

const at = (minute: number) => new Date(Date.UTC(2026, 11, 24, 10, minute)).toISOString();

describe.each([
  ["GraphQL", TOKEN],
  ["REST", null],
])("what is read over %s", (_, token) => {
  it("gives a pull request's checks, review, conversation and the issue it closes", async () => {
    const { readOne } = await withGithub(
      {
        issues: [
          { number: 1, title: "Flaky shard", state: "closed", closedBy: "#9", closedAt: at(5) },
          { number: 2, title: "Retry uploads", blockedBy: ["#1"] },
        ],
        pulls: [
          {
            number: 3,
            title: "Add retries",
            body: "Closes #2.",
            branch: "retry",
            closes: ["#2"],
            assignees: ["ada"],
            mergeable: "conflicting",
            checks: [
              { name: "unit", conclusion: "success", at: at(20) },
              { name: "unit", conclusion: "failure", at: at(10) },
              { name: "shard 3", conclusion: "timed_out", at: at(11) },
            ],
            statuses: [{ context: "deploy", state: "pending", at: at(12) }],
            comments: [{ author: null, body: "Any news?", at: at(31) }],
            reviews: [
              { author: "bo", state: "changes_requested", body: "Needs a test", at: at(30) },
              { author: "bo", state: "approved", at: at(32) },
              { author: "cy", state: "pending", body: "Unsent draft" },
            ],
          },
        ],
      },
      token,
    );
    const { value, failure } = await readOne(3);
    expect(failure).toBeNull();
    expect(refFactsSchema.parse(value)).toMatchObject({
      ref: "acme/shop#3",
      type: "pull-request",
      state: "open",
      url: "https://github.com/acme/shop/pull/3",
      branch: "retry",
      baseBranch: "main",
      assignees: ["ada"],
      review: "approved",
      mergeable: "conflicting",
      ci: {
        state: "failing",
        total: 3,
        notPassing: [
          { name: "shard 3", conclusion: "timed_out", at: at(11) },
          { name: "deploy", conclusion: "pending", at: at(12) },
        ],
      },
      comments: [
        { author: "bo", body: "Needs a test" },
        { author: "ghost", body: "Any news?" },
        { author: "bo", body: "Approved." },
      ],
      closes: [
        {
          ref: "acme/shop#2",
          open: true,
          blockers: [{ ref: "acme/shop#1", open: false, closedAt: at(5), closedBy: token && "acme/shop#9" }],
        },
      ],
    });
  });

  it("tells the states apart, and ignores what once closed a reopened issue", async () => {
    const { read } = await withGithub(
      {
        issues: [
          { number: 1, state: "closed", stateReason: "not_planned" },
          { number: 2, stateReason: "reopened", closedBy: "#4" },
        ],
        pulls: [
          { number: 3, state: "draft" },
          { number: 4, state: "merged" },
          { number: 5, state: "closed" },
        ],
      },
      token,
    );
    expect([...(await read(refs(1, 2, 3, 4, 5))).refs.values()].map(({ value }) => value)).toMatchObject([
      { state: "closed", stateReason: "not_planned", blockers: [] },
      { state: "open", closedBy: null, closedAt: null },
      { state: "draft", ci: { state: "none" }, review: "none" },
      { state: "merged", mergeable: null },
      { state: "closed" },
    ]);
  });

  it("reads past the first page of checks, and keeps the latest comments", async () => {
    const checks = Array.from({ length: 150 }, (_, n) => ({
      name: `job ${n}`,
      conclusion: n === 140 ? "failure" : "success",
    }));
    const comments = Array.from({ length: 203 }, (_, n) => ({ author: "bo", body: `note ${n}`, at: at(n) }));
    const { readOne } = await withGithub({ pulls: [{ number: 1, checks, comments }] }, token);
    const { value } = await readOne(1);
    expect(value?.ci).toMatchObject({ state: "failing", total: 150, notPassing: [{ name: "job 140" }] });
    expect(value?.comments.map(({ body }) => body)).toEqual(comments.slice(-10).map(({ body }) => body));
  });

  it("finds a branch's pull request, but not that of a stranger's fork", async () => {
    const pulls: WorldRepo["pulls"] = [
      { number: 1, branch: "Fix/a&b", state: "closed" },
      { number: 2, branch: "Fix/a&b" },
      { number: 3, branch: "Fix/a&b", fork: "eve/shop", author: "eve" },
    ];
    const { read } = await withGithub({ pulls }, token);
    const { branches } = await read({
      ...refs(),
      branches: ["Fix/a&b", "new"].map((branch) => ({ repo: "Acme/Shop", branch })),
    });
    expect(branches.get("acme/shop:Fix/a&b")?.value).toMatchObject({
      ref: "acme/shop#2",
      mergeable: "mergeable",
    });
    expect(branches.get("acme/shop:new")).toMatchObject({ value: null, failure: null });
  });

  it("reads the direction files that exist", async () => {
    const files = { "ROADMAP.md": { text: "Ship ünïcode", changedAt: at(1) }, "README.md": { text: "No" } };
    const { read } = await withGithub({ files, defaultBranch: "trunk" }, token);
    expect((await read({ ...refs(), repos: [REPO] })).repos.get(REPO)?.value).toEqual({
      defaultBranch: "trunk",
      direction: [{ path: "ROADMAP.md", text: "Ship ünïcode", changedAt: at(1) }],
    });
  });

  it("follows a renamed repository and a transferred issue, and fails only the refs at fault", async () => {
    const issues = [
      { number: 1 },
      { number: 2, transferredTo: "acme/api#7" },
      { number: 3, deleted: true },
      { number: 4 },
    ];
    const { read, github } = await withGithub({ issues, formerNames: ["acme/store"] }, token, {
      repos: { "acme/api": { issues: [{ number: 7, comments: [{ author: "bo", body: "Moved" }] }] } },
    });
    github.fail({ deny: "acme/shop#4" });
    const answer = await read({
      ...refs(),
      refs: [{ repo: "acme/store", number: 1 }, ...refs(2, 3, 4, 99).refs],
    });
    expect(Object.fromEntries(answer.refs)).toMatchObject({
      "acme/store#1": { value: { ref: "acme/shop#1" }, failure: null },
      "acme/shop#2": { value: { ref: "acme/api#7", comments: [{ body: "Moved" }] }, failure: null },
      "acme/shop#3": { value: null, failure: { cause: "not-found" } },
      "acme/shop#4": { value: null, failure: { cause: "denied" } },
      "acme/shop#99": { value: null, failure: { cause: "not-found" } },
    });
  });

  it("stores text redacted, storable and clipped", async () => {
    const secret = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
    const text = `${secret} \0 \uD800`;
    const { read, store } = await withGithub(
      {
        issues: [
          {
            number: 1,
            title: `Two\nlines ${text}`,
            body: text + " long".repeat(13_000),
            comments: [{ author: "bo", body: text }],
          },
        ],
        files: { "AGENTS.md": { text } },
      },
      token,
    );
    const answer = await read({ ...refs(1), repos: [REPO] });
    const value = answer.refs.get("acme/shop#1")?.value;
    expect(value?.title).toMatch(/^Two lines /);
    expect(value?.body).toHaveLength(8000);
    const rows = await store.read.githubCache.findMany();
    expect(rows).toHaveLength(2);
    expect(JSON.stringify(rows)).not.toMatch(/a1B2c3D4e5F6g7H8|\\u0000|\\ud800/i);
  });
});
