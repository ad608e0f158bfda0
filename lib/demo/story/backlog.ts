import { type Job, job, type Repo } from "./job";

export interface Wish {
  repo: Repo;
  number: number;
  title: string;
  body: string;
  daysOld: number;
  labels: string[];
  blockedBy?: [Repo, number][];
  assignee?: string;
  milestone?: true;
}

export const MILESTONE = { title: "Summer timetable", dueInDays: 12 };

/** The open issues that no agent has taken. */
export const BACKLOG: readonly Wish[] = [
  {
    repo: "api",
    number: 397,
    title: "Price vehicles by length, not by class",
    body: "A long estate pays the same as a city car, and takes half as much deck again.",
    daysOld: 9,
    labels: ["enhancement", "priority: high"],
    milestone: true,
  },
  {
    repo: "api",
    number: 400,
    title: "Gift vouchers expire a day early",
    body: "A voucher that is valid until the 31st is refused on the 31st.",
    daysOld: 5,
    labels: ["bug", "good first issue"],
  },
  {
    repo: "api",
    number: 405,
    title: "Email passengers when their refund has been sent",
    body: "Most calls after a cancellation ask where the refund is.",
    daysOld: 2,
    labels: ["enhancement"],
    blockedBy: [["api", 404]],
  },
  {
    repo: "api",
    number: 408,
    title: "Keep dangerous goods off passenger sailings",
    body: "A fuel tanker was booked on the school run. The purser caught it.",
    daysOld: 1,
    labels: ["bug", "P0"],
    milestone: true,
  },
  {
    repo: "api",
    number: 413,
    title: "Block bookings for hauliers",
    body: "Hauliers want the same lane metres every weekday, on one invoice.",
    daysOld: 1,
    labels: ["enhancement"],
    blockedBy: [
      ["api", 397],
      ["api", 407],
    ],
    milestone: true,
  },
  {
    repo: "api",
    number: 414,
    title: "Return cabin numbers with availability",
    body: "The deck plan needs to know which cabins are free, not only how many.",
    daysOld: 1,
    labels: ["enhancement"],
  },
  {
    repo: "api",
    number: 362,
    title: "Retire version 1 of the partner API",
    body: "Two resellers still use it. Maren is talking to both.",
    daysOld: 34,
    labels: ["chore"],
    assignee: "maren",
  },
  {
    repo: "web",
    number: 231,
    title: "Count down the deck hold in checkout",
    body: "Show how long the space is held, and warn two minutes before it ends.",
    daysOld: 1,
    labels: ["enhancement"],
    blockedBy: [["api", 407]],
    milestone: true,
  },
  {
    repo: "web",
    number: 227,
    title: "Ask for the vehicle's length",
    body: "Look it up by number plate, and let the driver add a bike rack.",
    daysOld: 3,
    labels: ["enhancement"],
    blockedBy: [["api", 397]],
  },
  {
    repo: "web",
    number: 234,
    title: "The timetable prints without its footnotes",
    body: "The footnotes say which sailings run on school days only.",
    daysOld: 2,
    labels: ["bug"],
  },
  {
    repo: "web",
    number: 198,
    title: "Dark theme for night sailings",
    body: "The ticket page lights up the whole lounge.",
    daysOld: 21,
    labels: ["enhancement", "priority: low"],
  },
  {
    repo: "fleet",
    number: 110,
    title: "Bilge alarms repeat after they are acknowledged",
    body: "The spool sends an alarm again if the uplink drops before the shore confirms it.",
    daysOld: 1,
    labels: ["bug", "priority: high"],
  },
  {
    repo: "fleet",
    number: 111,
    title: "Publish carbon per passenger for each route",
    body: "The annual report needs it, from the fuel figures.",
    daysOld: 1,
    labels: ["enhancement"],
    blockedBy: [["fleet", 105]],
  },
  {
    repo: "fleet",
    number: 84,
    title: "Update the bridge tablets over the ship's network",
    body: "Today an engineer visits each vessel with a cable.",
    daysOld: 16,
    labels: ["chore"],
  },
];

/** For an issue that a person hands to a seat, of which the story knows no more than its text. */
export function jobFor({ repo, number, title, body }: Wish): Job {
  const slug = title.toLowerCase().split(/\W+/).slice(0, 3).join("-");
  return job(
    [repo, number, number + 100],
    slug,
    title,
    [`src/${slug}.ts`, "handle", "return undefined;", "return handled;"],
    {
      ask: body,
      finding: "No test covers this case.",
      decision: "A failing test comes first.",
      test: title.toLowerCase(),
      failure: "expected a result, received undefined",
    },
  );
}
