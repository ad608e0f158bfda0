import { z } from "zod";
import { send } from "../http";
import type { Link } from "../link";
import { refTarget, type Target } from "../targets";
import { refOfItem } from "./shapes";

/** GraphQL does not find a transferred issue. REST redirects to it, under its new name and number. */
export async function findTransferred(link: Link, target: Target): Promise<Target | null> {
  if (target.kind !== "ref") return null;
  try {
    const url = `${link.credential.endpoints.rest}/repos/${target.repo}/issues/${target.number}`;
    // On a link of its own: REST has another rate limit, and its faults must not stop GraphQL.
    const { text } = await send({ ...link, quota: null }, { url });
    const ref = refOfItem(z.object({ html_url: z.string() }).parse(JSON.parse(text)).html_url);
    const moved = ref && refTarget(ref.repo, ref.number);
    return moved?.key === target.key ? null : moved;
  } catch {
    return null;
  }
}
