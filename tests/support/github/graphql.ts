import { schema as published } from "@octokit/graphql-schema";
import {
  buildClientSchema,
  type DocumentNode,
  defaultFieldResolver,
  type ExecutionResult,
  execute,
  GraphQLError,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  getNamedType,
  type IntrospectionQuery,
  parse,
  validate,
} from "graphql";
import { repositoryNode } from "./nodes";
import { findRepo, userOf, type View } from "./world";
import { mutations } from "./writes";

let schema: GraphQLSchema | undefined;

/** Building the schema is slow, so it happens once, and before a client's deadline is running. */
export function loadSchema(): GraphQLSchema {
  schema ??= buildClientSchema(published.json as IntrospectionQuery);
  return schema;
}

/** Pages every connection, and enforces the bounds that GitHub has but its schema does not. */
const resolveField: GraphQLFieldResolver<unknown, unknown> = (source, args, context, info) => {
  const value = defaultFieldResolver(source, args, context, info);
  if (!getNamedType(info.returnType).name.endsWith("Connection") || !Array.isArray(value)) return value;
  const size = args.first ?? args.last;
  if (!(size >= 1 && size <= 100)) {
    const type = size === undefined ? "MISSING_PAGINATION_BOUNDARIES" : "EXCESSIVE_PAGINATION";
    const message = `The \`${info.fieldName}\` connection needs a \`first\` or \`last\` from 1 to 100.`;
    return new GraphQLError(message, { extensions: { type } });
  }
  const start = args.last ? Math.max(0, value.length - size) : Number(args.after ?? 0);
  return {
    totalCount: value.length,
    nodes: value.slice(start, start + size),
    pageInfo: {
      hasPreviousPage: start > 0,
      hasNextPage: start + size < value.length,
      endCursor: String(start + size),
    },
  };
};

/** Validating takes longer than answering, and polling repeats its queries. */
const valid = new Map<string, DocumentNode>();

async function run(
  query: string,
  given: { variableValues?: Record<string, unknown>; rootValue: object },
): Promise<ExecutionResult> {
  let document = valid.get(query);
  if (!document) {
    try {
      document = parse(query);
    } catch (error) {
      return { errors: [error as GraphQLError] };
    }
    const errors = validate(loadSchema(), document);
    if (errors.length > 0) return { errors };
    valid.set(query, document);
  }
  return execute({ schema: loadSchema(), document, fieldResolver: resolveField, ...given });
}

export async function answerGraphql(view: View, query: string, variables?: Record<string, unknown>) {
  const fieldName = view.world.lacks?.find((field) => new RegExp(`\\b${field}\\b`).test(query));
  if (fieldName) {
    const message = `Field '${fieldName}' doesn't exist on type 'Node'`;
    return {
      errors: [{ path: ["query", fieldName], extensions: { code: "undefinedField", fieldName }, message }],
    };
  }
  if (view.world.noProjectScope && /projectItems|ProjectV2/.test(query)) {
    const message =
      "Your token has not been granted the required scopes to execute this query. The 'id' field requires one of the following scopes: ['read:project'].";
    return { errors: [{ type: "INSUFFICIENT_SCOPES", message }] };
  }
  const rootValue = {
    ...mutations(view),
    viewer: userOf(view.login),
    repository: ({ owner, name }: { owner: string; name: string }) => {
      const at = findRepo(view, `${owner}/${name}`);
      if (at && !view.denied(at.name)) return repositoryNode(view, at);
      const message = at
        ? "Resource protected by organization SAML enforcement."
        : `Could not resolve to a Repository with the name '${owner}/${name}'.`;
      return new GraphQLError(message, { extensions: { type: at ? "FORBIDDEN" : "NOT_FOUND" } });
    },
  };
  const { data, errors } = await run(query, { variableValues: variables, rootValue });
  return {
    data,
    errors: errors?.map(({ extensions, path, message }) => ({ type: extensions.type, path, message })),
  };
}
