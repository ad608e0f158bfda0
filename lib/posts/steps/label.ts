import { z } from "zod";
import { GithubError, rejected } from "@/lib/github/failures";
import { parseJson, send } from "@/lib/github/http";
import { PARTIAL_LABEL } from "../views";
import { type Attempt, CLOSED, lookAt, type Plan } from "./step";

const labelsSchema = z.array(z.object({ name: z.string() }));
const LABELS = {
  fields: "closed labels(first: 100) { nodes { name } }",
  shape: z.object({ closed: z.boolean(), labels: z.object({ nodes: labelsSchema }) }),
};

/** GitHub ignores case in a label's name. */
function hasPartial(labels: z.infer<typeof labelsSchema>): boolean {
  return labels.some(({ name }) => name.toUpperCase() === PARTIAL_LABEL);
}

/** Labels are written over REST, which unlike GraphQL creates one that the repository lacks. */
async function readLabels({
  link,
  post,
}: Attempt): Promise<{ url: string; closed: boolean; marked: boolean }> {
  const { item, repo } = await lookAt(link, post, LABELS);
  return {
    url: `${link.credential.endpoints.rest}/repos/${repo}/issues/${post.number}/labels`,
    closed: item.closed,
    marked: hasPartial(item.labels.nodes),
  };
}

export async function planLabel(attempt: Attempt): Promise<Plan> {
  const { link } = attempt;
  const { url, closed, marked } = await readLabels(attempt);
  if (marked) return { state: "done", detail: "It has the label." };
  if (closed) return CLOSED;
  return {
    async write() {
      const answer = await send(link, { url, method: "POST", body: { labels: [PARTIAL_LABEL] } });
      if (hasPartial(labelsSchema.parse(parseJson(link, answer.text))))
        return { state: "done", detail: "Added." };
      throw new GithubError(rejected("it answered without the label."));
    },
  };
}

export async function planUnlabel(attempt: Attempt): Promise<Plan> {
  const { url, marked } = await readLabels(attempt);
  if (!marked) return { state: "done", detail: "It does not have the label." };
  return {
    async write() {
      await send(attempt.link, { url: `${url}/${PARTIAL_LABEL}`, method: "DELETE" });
      return { state: "done", detail: "Removed." };
    },
  };
}
