import { z } from "zod";
import { line, orNull, present } from "@/lib/github/clean";
import { failureOf, GithubError } from "@/lib/github/failures";
import { failureFrom } from "@/lib/github/graphql/ask";
import { explain, passes } from "../failure";
import type { Step } from "../rows";
import { type Attempt, CLOSED, lookAt, mutate, type Plan, type Progress } from "./step";

export const PROJECT_NEEDS = "the project scope, or write access to the organisation's Projects";

type Items = NonNullable<Step["items"]>;

const itemSchema = z.object({
  id: z.string(),
  status: orNull(z.object({ optionId: z.string() })),
  project: z.object({
    id: z.string(),
    title: line,
    closed: z.boolean(),
    field: orNull(
      z.object({ id: z.string(), options: z.array(z.object({ id: z.string(), name: z.string() })) }),
    ),
  }),
});

// A query of its own: without the scope, GitHub refuses the whole of any query that names a project.
const ITEMS = {
  fields: `closed projectItems(first: 100, includeArchived: false) { nodes { id
    status: fieldValueByName(name: "Status") { ... on ProjectV2ItemFieldSingleSelectValue { optionId } }
    project { id title closed field(name: "Status") { ... on ProjectV2SingleSelectField { id options { id name } } } } } }`,
  shape: z.object({ closed: z.boolean(), projectItems: z.object({ nodes: z.array(orNull(itemSchema)) }) }),
};

const MOVE = `mutation MoveToReady($project: ID!, $item: ID!, $field: ID!, $option: String!) {
  result: updateProjectV2ItemFieldValue(
    input: { projectId: $project, itemId: $item, fieldId: $field, value: { singleSelectOptionId: $option } }
  ) { projectV2Item { id } } }`;
const moved = z.object({ projectV2Item: z.object({ id: z.string() }) });

/** Boards decorate their columns, as in "🔖 Ready". "Ready for review" is another column. */
function isReady({ name }: { name: string }): boolean {
  return name.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase() === "ready";
}

function summary(items: Items): Progress {
  const all = Object.values(items);
  const state = (["failed", "done"] as const).find((wanted) => all.some((item) => item.state === wanted));
  const detail = all.map((item) => item.detail).join(" ") || "It is in no project that the token can see.";
  return { state: state ?? "skipped", detail, items };
}

/** Moves one item at a time, and none twice: somebody may have picked the issue up since. */
export async function planProject({ link, post, step }: Attempt): Promise<Plan> {
  const { item: issue, errors } = await lookAt(link, post, ITEMS);
  const items: Items = { ...step.items };
  if (issue.closed) return Object.keys(items).length > 0 ? summary(items) : CLOSED;
  const { nodes } = issue.projectItems;

  for (const { id, status, project } of present(nodes).filter((item) => !items[item.id])) {
    const { title, field } = project;
    const ready = field?.options.find(isReady);
    if (project.closed) items[id] = { state: "skipped", detail: `“${title}” is closed.` };
    else if (!field || !ready)
      items[id] = { state: "skipped", detail: `“${title}” has no Status named Ready.` };
    else if (status?.optionId === ready.id)
      items[id] = { state: "done", detail: `It is Ready in “${title}”.` };
    else {
      const variables = { project: project.id, item: id, field: field.id, option: ready.id };
      return {
        async write() {
          try {
            await mutate(link, { query: MOVE, variables }, moved, "the project item");
            items[id] = { state: "done", detail: `Moved to Ready in “${title}”.` };
          } catch (error) {
            if (passes(failureOf(error))) throw error;
            items[id] = {
              state: "failed",
              detail: `“${title}”: ${explain(failureOf(error), PROJECT_NEEDS)}`,
            };
          }
          return { state: "pending", detail: null, items };
        },
      };
    }
  }
  if (!nodes.includes(null)) return summary(items);
  const hidden = failureFrom(
    link,
    errors.find(({ type }) => type !== "NOT_FOUND") ?? errors[0],
    "one of its projects",
  );
  if (passes(hidden)) throw new GithubError(hidden);
  return summary({ ...items, hidden: { state: "failed", detail: explain(hidden, PROJECT_NEEDS) } });
}
