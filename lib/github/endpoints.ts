export type Environment = Readonly<Record<string, string | undefined>>;

export interface Endpoints {
  rest: string;
  graphql: string;
}

const PUBLIC_API = "https://api.github.com";

/** Either setting implies the other, so that a token for an Enterprise host never goes to github.com. */
export function endpointsOf(env: Environment): Endpoints {
  const graphql = setting(env.GITHUB_GRAPHQL_URL);
  const rest =
    setting(env.GITHUB_API_URL) ??
    graphql?.replace(/\/api\/graphql$/, "/api/v3").replace(/\/graphql$/, "") ??
    PUBLIC_API;
  return { rest, graphql: graphql ?? `${rest.replace(/\/api\/v3$/, "/api")}/graphql` };
}

/** The host in the links and git remotes of a configured GitHub Enterprise. */
export function enterpriseHostOf(env: Environment): string | undefined {
  const { rest } = endpointsOf(env);
  if (rest === PUBLIC_API || !URL.canParse(rest)) return undefined;
  return new URL(rest).hostname.replace(/^api\./, "");
}

function setting(value: string | undefined): string | undefined {
  return value?.trim().replace(/\/+$/, "") || undefined;
}
