import { readCheckout } from "@/lib/collector/checkout-state";
import { createLocator } from "@/lib/collector/opening";
import { takeSnapshot } from "@/lib/collector/snapshot";
import { within } from "@/lib/core/within";
import type { Surroundings } from "../../protocol";
import { type Call, transcriptOf } from "../payload";

/** `git status` can take long in a large repository, and the brief can do without it. */
const STATE_WITHIN_MS = 2000;

export async function survey(call: Call, proveAt: number | undefined): Promise<Surroundings> {
  const { cwd } = call;
  const transcript = transcriptOf(call);
  // First, since a collector may move the cursor on at any moment.
  const proof =
    proveAt === undefined
      ? undefined
      : transcript
        ? (await takeSnapshot(transcript.path, null)).fingerprint(proveAt)
        : "";
  const place = await createLocator()(cwd);
  const dir = place.checkout?.root ?? cwd;
  const state = dir
    ? await within(
        STATE_WITHIN_MS,
        readCheckout(dir).catch(() => null),
      )
    : null;
  return { cwd, ...place, state, proof };
}
