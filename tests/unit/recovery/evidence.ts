import type { RefFacts } from "@/lib/github/model";
import { findRefs, formatRef } from "@/lib/github/refs";
import type { Evidence, Mail, Turn } from "@/lib/recovery/evidence";

export const REPO = "acme/grid";
export const NOW = new Date("2026-11-07T15:00:00Z");
export const at = (time: string) => new Date(`2026-11-07T${time}:00Z`);

const refsIn = (text: string) => findRefs(text, REPO).map(formatRef);
let seq = 0;

export function mail(body: string, fields: Partial<Mail> = {}): Mail {
  seq += 1;
  const subject = fields.subject ?? "Note";
  const envelope = {
    seq,
    id: `MESSAGE:${String(seq).padStart(36, "0")}`,
    from: "vega",
    fromPerson: false,
    to: "@grace",
  };
  const defaults = { broadcast: false, priority: "normal", sentAt: at("12:00"), tags: [], taskState: null };
  return { ...envelope, ...defaults, subject, body, refs: refsIn(`${subject}\n${body}`), ...fields };
}

export const handover = (body: string) => mail(body, { from: "grace", sentAt: at("09:00") });

export function turn(prompt: string, response: string, fields: Partial<Turn> = {}): Turn {
  const defaults = {
    id: `turn-${++seq}`,
    author: "grace",
    at: at("08:00"),
    open: false,
    earlierSession: false,
    noted: true,
  };
  return {
    ...defaults,
    prompt,
    thought: "",
    response,
    files: [],
    refs: refsIn(`${prompt}\n${response}`),
    ...fields,
  };
}

export function pull(number: number, fields: Partial<RefFacts> = {}): RefFacts {
  return {
    ...{ ref: `${REPO}#${number}`, type: "pull-request", title: "A change", body: "", url: "", author: null },
    ...{ state: "open", stateReason: null, closedAt: null, closedBy: null, assignees: [], blockers: [] },
    ...{
      closes: [],
      branch: null,
      baseBranch: "main",
      review: "none",
      mergeable: "mergeable",
      ci: null,
      comments: [],
    },
    ...fields,
  } as RefFacts;
}

export const issue = (number: number, fields: Partial<RefFacts> = {}) =>
  pull(number, { type: "issue", review: null, mergeable: null, baseBranch: null, ...fields });

export function evidence(fields: Partial<Evidence> = {}, onGithub: RefFacts[] = []): Evidence {
  const refs = new Map(
    onGithub.map((value) => [value.ref, { value, readAt: NOW.toISOString(), failure: null }]),
  );
  return {
    seat: { name: "grace", harness: "codex", host: "laptop", project: "grid" },
    repo: REPO,
    ...{
      sessionLane: null,
      sessionAt: null,
      firstTurn: null,
      handover: null,
      handoverFile: null,
      othersCommitments: 0,
      checkpoint: null,
      checkout: null,
      githubLogin: null,
    },
    ...{
      siblingLanes: [],
      siblingRefs: [],
      sentBefore: [],
      unread: [],
      readSince: [],
      commitments: [],
      sent: [],
      turns: [],
      anchors: [],
      recalled: [],
    },
    unreadTotal: fields.unread?.length ?? 0,
    formerAssignees: {},
    faults: {},
    live: { refs, branches: new Map(), repos: new Map() },
    ...fields,
  };
}
