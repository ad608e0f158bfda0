import type { Repo } from "../story/job";

export interface Remark {
  author: string;
  body: string;
  at: Date;
  /** Makes it a review. */
  verdict?: "APPROVED" | "CHANGES_REQUESTED";
}

export interface Item {
  repo: Repo;
  number: number;
  title: string;
  body: string;
  author: string;
  createdAt: Date;
  closedAt: Date | null;
  labels: string[];
  assignees: string[];
  remarks: Remark[];
  blockedBy: Item[];
  milestone?: { title: string; dueOn: Date };
  /** Makes it a pull request, which is merged when it is closed. */
  pull?: { branch: string; closes: Item; draft: boolean; checks: Checks; checkedAt: Date };
}

/** Null for one that is still running. */
export type Checks = Record<string, "SUCCESS" | "FAILURE" | null>;

type Opening = Pick<Item, "repo" | "number" | "title" | "body" | "author"> & Partial<Item>;

/** All that the stand-in for GitHub knows. The story changes it as it goes. */
export class World {
  readonly items: Item[] = [];

  constructor(readonly now: () => Date) {}

  find(repo: string, number: number): Item | undefined {
    return this.items.find((item) => item.repo === repo && item.number === number);
  }

  get(repo: Repo, number: number): Item {
    const item = this.find(repo, number);
    if (!item) throw new Error(`The story has not opened ${repo}#${number}.`);
    return item;
  }

  /** An item that is already there stays as it is. */
  open(fields: Opening): Item {
    const known = this.find(fields.repo, fields.number);
    if (known) return known;
    const blank = {
      createdAt: this.now(),
      closedAt: null,
      labels: [],
      assignees: [],
      remarks: [],
      blockedBy: [],
    };
    const item = { ...blank, ...fields };
    this.items.push(item);
    return item;
  }

  remark(item: Item, author: string, body: string, verdict?: Remark["verdict"]): void {
    item.remarks.push({ author, body, verdict, at: this.now() });
  }

  check({ pull }: Item, checks: Checks): void {
    if (pull) Object.assign(pull, { checks: { ...pull.checks, ...checks }, checkedAt: this.now() });
  }

  merge(item: Item): void {
    item.closedAt = this.now();
    if (item.pull) item.pull.closes.closedAt = item.closedAt;
  }

  pullsClosing(issue: Item): Item[] {
    return this.items.filter(({ pull }) => pull?.closes === issue);
  }
}
