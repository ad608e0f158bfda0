import { createHash, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { listen } from "../support/ports";

const CLIENT = { id: "client-id", secret: "client-secret" };

/** GitHub's web flow for an OAuth app, on loopback. `state.account` is who is signed in to it. */
export async function startGithubOauth() {
  const state = { account: { id: 0, login: "" } };
  const challenges = new Map<string, string | null>();
  const accessToken = randomUUID();

  function authorize(query: URLSearchParams) {
    const code = randomUUID();
    challenges.set(code, query.get("code_challenge"));
    const reply = new URLSearchParams({ code, state: query.get("state") ?? "", iss: `${url}/login/oauth` });
    return `${query.get("redirect_uri")}?${reply}`;
  }

  function exchange(form: URLSearchParams) {
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const proved = challenges.get(form.get("code") ?? "") === proof;
    return proved && form.get("client_id") === CLIENT.id && form.get("client_secret") === CLIENT.secret
      ? { access_token: accessToken, token_type: "bearer", scope: "" }
      : { error: "bad_verification_code" };
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, url);
    const json = (body: object) =>
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (pathname === "/login/oauth/authorize")
      response.writeHead(302, { location: authorize(searchParams) }).end();
    else if (pathname === "/login/oauth/access_token")
      json(exchange(new URLSearchParams(await text(request))));
    else if (pathname === "/user" && request.headers.authorization === `Bearer ${accessToken}`)
      json(state.account);
    else response.writeHead(404).end();
  }).unref();
  const url: string = await listen(server);

  const env = {
    GITHUB_API_URL: url,
    WATCHBILL_GITHUB_CLIENT_ID: CLIENT.id,
    WATCHBILL_GITHUB_CLIENT_SECRET: CLIENT.secret,
  };
  return { state, env };
}
