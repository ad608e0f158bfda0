import { hash } from "node:crypto";
import { z } from "zod";
import type { Runtime } from "@/lib/core/context";
import { unseal } from "@/lib/core/seal";
import { readSetting } from "@/lib/settings/store";
import type { ModelKind } from "./views";

function isPlainAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password, search, hash: fragment } = new URL(text);
  return /^https?:$/.test(protocol) && !(username || password || search || fragment);
}

export const endpointFields = {
  url: z
    .string()
    .trim()
    .max(500)
    .refine(
      isPlainAddress,
      "Expected an http or https address without a password or a query, such as http://localhost:11434/v1.",
    ),
  model: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .regex(/^\P{Cc}*$/u, "Expected one line."),
  key: z
    .string()
    .trim()
    .max(2000)
    .regex(/^[!-~]*$/, "Expected one key, without spaces."),
};

const storedSchema = z.object({ url: z.string(), model: z.string(), sealedKey: z.string().nullable() });
export type StoredEndpoint = z.infer<typeof storedSchema>;

export interface Endpoint {
  kind: ModelKind;
  source: "settings" | "environment";
  url: string;
  model: string;
  key: string | null;
  /** What is wrong with the set-up itself. Such an endpoint is never called. */
  flaw: string | null;
}

export const endpointSetting = (kind: ModelKind): string => `models.${kind}`;
export const variableOf = (kind: ModelKind, part: string): string =>
  `WATCHBILL_${kind}_${part}`.toUpperCase();

/** People paste the server's root, its `/v1`, or the whole route. */
export function baseOf(address: string): string {
  const { origin, pathname } = new URL(address);
  const path = pathname.split("/").filter(Boolean).join("/");
  return `${origin}/${path ? path.replace(/(?:^|\/)(?:embeddings|chat\/completions)$/, "") : "v1"}`.replace(
    /\/$/,
    "",
  );
}

function fromEnvironment({ env }: Runtime, kind: ModelKind): Endpoint | null {
  const [url = "", model = "", key = ""] = ["url", "model", "key"].map((part) =>
    env[variableOf(kind, part)]?.trim(),
  );
  if (!url) return null;
  const issue = z.object(endpointFields).safeParse({ url, model, key }).error?.issues[0];
  const flaw = issue
    ? `${variableOf(kind, String(issue.path[0]))} is missing or not valid. Correct it and restart Watchbill.`
    : null;
  return { kind, source: "environment", url: flaw ? "" : baseOf(url), model, key: key || null, flaw };
}

/** One set in Settings takes the place of the environment's. Null if there is neither. */
export async function endpointOf(ctx: Runtime, kind: ModelKind): Promise<Endpoint | null> {
  const stored = await readSetting(ctx.store.read, endpointSetting(kind), storedSchema);
  if (!stored) return fromEnvironment(ctx, kind);
  const key = stored.sealedKey && unseal(ctx.secret, stored.sealedKey);
  const flaw =
    stored.sealedKey && !key
      ? `The ${kind} endpoint's key was saved under another WATCHBILL_HOME. Enter it again.`
      : null;
  return { kind, source: "settings", url: stored.url, model: stored.model, key, flaw };
}

/** Tells one set-up from another, so that a fault does not outlive the one that had it. */
export function fingerprintOf({ url, model, key }: Endpoint): string {
  return hash("sha256", JSON.stringify([url, model, key])).slice(0, 16);
}

/** Asked between requests, so that nothing more is sent to an endpoint that an admin has removed. */
export async function isStillSet(ctx: Runtime, endpoint: Endpoint): Promise<boolean> {
  const current = await endpointOf(ctx, endpoint.kind);
  return current !== null && fingerprintOf(current) === fingerprintOf(endpoint);
}
