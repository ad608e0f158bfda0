import { GraphQLError } from "graphql";
import { forbidden } from "./nodes";
import { FORBIDDEN, NOT_FOUND, ok, type Reply } from "./rest";
import {
  type FoundRepo,
  findRepo,
  idOf,
  mayEdit,
  type View,
  type WorldComment,
  type WorldItem,
} from "./world";

const MAX_COMMENT_LENGTH = 65_536;

const refusal = (type: string, message: string) => new GraphQLError(message, { extensions: { type } });
const missing = (id: string) =>
  refusal("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
const itemsOf = ({ repo }: FoundRepo): WorldItem[] => [...(repo.issues ?? []), ...(repo.pulls ?? [])];

function findItem(view: View, holds: (item: WorldItem) => boolean | undefined) {
  return Object.entries(view.world.repos)
    .flatMap(([name, repo]) => itemsOf({ name, repo }).map((item) => ({ at: { name, repo }, item })))
    .find(({ item }) => holds(item));
}

function commentRefusal(view: View, at: FoundRepo, item: WorldItem, body: string) {
  if (at.repo.readOnly || view.denied(at.name, item.number)) return forbidden();
  if (item.locked) return refusal("UNPROCESSABLE", "Unable to create comment because issue is locked.");
  if (body.length <= MAX_COMMENT_LENGTH) return null;
  return refusal("UNPROCESSABLE", `Body is too long (maximum is ${MAX_COMMENT_LENGTH} characters)`);
}

function commentNode(at: FoundRepo, item: WorldItem, comment: WorldComment) {
  const place = item.comments!.indexOf(comment) + 1;
  return {
    id: idOf(comment),
    url: `https://github.com/${at.name}/issues/${item.number}#issuecomment-${place}`,
  };
}

interface FieldValueInput {
  projectId: string;
  itemId: string;
  fieldId: string;
  value: { singleSelectOptionId?: string };
}

/** They change the world. The published schema has checked their input by the time they run. */
export function mutations(view: View) {
  return {
    addComment({ input }: { input: { subjectId: string; body: string } }) {
      const found = findItem(view, (item) => idOf(item) === input.subjectId);
      if (!found) return missing(input.subjectId);
      const { at, item } = found;
      const refused = commentRefusal(view, at, item, input.body);
      if (refused) return refused;
      const comment = { author: view.login, body: input.body };
      item.comments = [...(item.comments ?? []), comment];
      return { commentEdge: { node: commentNode(at, item, comment) } };
    },

    updateIssueComment({ input }: { input: { id: string; body: string } }) {
      const wanted = (comment: WorldComment) => idOf(comment) === input.id;
      const found = findItem(view, (item) => item.comments?.some(wanted));
      if (!found) return missing(input.id);
      const { at, item } = found;
      const comment = item.comments!.find(wanted)!;
      const refused = mayEdit(view, at, comment) ? commentRefusal(view, at, item, input.body) : forbidden();
      if (refused) return refused;
      comment.body = input.body;
      return { issueComment: commentNode(at, item, comment) };
    },

    updateProjectV2ItemFieldValue({ input }: { input: FieldValueInput }) {
      const id = input.itemId;
      const wanted = (project: object) => idOf(project) === id;
      const project = findItem(view, (item) => item.projects?.some(wanted))?.item.projects?.find(wanted);
      if (!project || input.projectId !== `${id}:project` || input.fieldId !== `${id}:field`)
        return missing(id);
      if ((project.access ?? "write") !== "write") return forbidden();
      const option = project.options?.find((name) => input.value.singleSelectOptionId === `${id}:${name}`);
      if (!option) return refusal("VALIDATION", "The single select option Id does not belong to the field");
      project.status = option;
      return { projectV2Item: { id } };
    },
  };
}

/** Adding and removing labels. As on GitHub, a label that the repository lacks comes to be. */
export function answerRestWrite(
  view: View,
  { method, path }: { method: string; path: string },
  labels: unknown,
): Reply {
  const [, name = "", number, label] =
    /^\/repos\/([^/]+\/[^/]+)\/issues\/(\d+)\/labels(?:\/(.+))?$/.exec(path) ?? [];
  const at = findRepo(view, name);
  const item = at && itemsOf(at).find((candidate) => candidate.number === Number(number));
  if (!at || !item || !view.login || method !== (label ? "DELETE" : "POST")) return NOT_FOUND;
  if (at.repo.readOnly || view.denied(at.name, item.number)) return FORBIDDEN;
  const held = item.labels ?? [];
  if (label) {
    const kept = held.filter((other) => other.toLowerCase() !== label.toLowerCase());
    if (kept.length === held.length) return { status: 404, body: { message: "Label does not exist" } };
    item.labels = kept;
  } else {
    if (!Array.isArray(labels) || labels.length === 0)
      return { status: 422, body: { message: "Validation Failed" } };
    item.labels = [...new Set([...held, ...labels])];
  }
  return ok(item.labels.map((name) => ({ name })));
}
