import type { GithubFailure } from "./model";

const CONNECT = "Connect GitHub under Settings, or set GITHUB_TOKEN.";

/** Ends a request. Readers catch it and record its failure against what they were reading. */
export class GithubError extends Error {
  readonly failure: GithubFailure;
  /** The HTTP status, when there was one. */
  readonly status: number | null;

  constructor(failure: GithubFailure, status: number | null = null) {
    super(failure.message);
    this.failure = failure;
    this.status = status;
  }
}

/** Anything but a `GithubError` came from parsing an answer. */
export function failureOf(error: unknown): GithubFailure {
  return error instanceof GithubError ? error.failure : garbled();
}

export function notFound(what: string): GithubFailure {
  return {
    cause: "not-found",
    message: `GitHub did not find ${what}, or does not let Watchbill see it.`,
    remedy: "Check the name and number, and that the token has access to the repository.",
  };
}

export function notPublic(repo: string): GithubFailure {
  return {
    cause: "not-connected",
    message: `${repo} is private or does not exist, and Watchbill has no GitHub token.`,
    remedy: CONNECT,
  };
}

export function denied(reason: string): GithubFailure {
  return {
    cause: "denied",
    message: `GitHub denied access: ${reason}`,
    remedy:
      "Use a token that may read the repository's issues, pull requests and contents, and is authorised for its organisation.",
  };
}

export function rejected(reason: string): GithubFailure {
  return {
    cause: "denied",
    message: `GitHub refused the change: ${reason}`,
    remedy: "Check that the issue is not locked and its repository not archived.",
  };
}

export function badToken(
  message: string = "GitHub rejected the token: it is wrong, expired or revoked.",
): GithubFailure {
  return {
    cause: "bad-token",
    message,
    remedy: "Connect a new token under Settings, or correct GITHUB_TOKEN.",
  };
}

export function rateLimited(until: number, hasToken: boolean): GithubFailure {
  const time = new Date(Math.ceil(until / 60_000) * 60_000).toISOString().slice(11, 16);
  return {
    cause: "rate-limited",
    message: `GitHub's rate limit is reached until ${time} UTC.`,
    remedy: hasToken
      ? "Reading resumes by itself then. The limit is shared with everything else that uses the account."
      : `Without a token it allows 60 requests an hour. ${CONNECT}`,
  };
}

export function timedOut(): GithubFailure {
  return {
    cause: "timeout",
    message: "GitHub was too slow to answer, and the read timed out.",
    remedy: "Try again in a minute. If it lasts, check this server's network.",
  };
}

export function down(reason: string): GithubFailure {
  return {
    cause: "down",
    message: `GitHub is unavailable: ${reason}.`,
    remedy: "Try again later. If it lasts, check the network, GITHUB_API_URL and GITHUB_GRAPHQL_URL.",
  };
}

export function garbled(): GithubFailure {
  return down("its answer could not be understood");
}

/** An Enterprise Server in private mode has nothing public. */
export function needsToken(): GithubFailure {
  return { cause: "not-connected", message: "This GitHub answers nothing without a token.", remedy: CONNECT };
}
