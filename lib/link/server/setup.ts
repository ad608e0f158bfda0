import { z } from "zod";
import { setWatched, watchedPaths } from "@/lib/collector/folders";
import { MAX_OFFERED, saveOffer } from "@/lib/collector/offers";
import { defineOperation } from "@/lib/core/operation";
import { hostOf } from "@/lib/ingest/sender";
import { requireNoServer } from "@/lib/machines/names";
import { fingerprintSchema } from "@/lib/privacy/rules/fingerprints";
import { readRules } from "@/lib/privacy/rules/store";
import { teamExclusions } from "@/lib/privacy/team-exclusions";
import { defineLinkOperation, idField, NOTHING, pathField } from "./define";

export const listWatched = defineLinkOperation({
  name: "folders",
  summary: "The machine's watched folders.",
  input: NOTHING,
  output: z.object({ watched: z.array(z.string()) }),
  run: async (ctx) => ({ watched: await watchedPaths(ctx) }),
});

/** Never for a server's own machine, or a request could have the server read any folder. */
export const offerFolders = defineOperation({
  name: "collector.offer",
  summary: "The folders that an admin may have the machine watch, and those to watch from now on.",
  allow: ["machine"],
  input: z.strictObject({
    offered: z.array(z.strictObject({ path: pathField, label: idField })).max(MAX_OFFERED),
    watch: z.array(pathField).max(MAX_OFFERED),
  }),
  output: NOTHING,
  async run(ctx, { offered, watch }) {
    const machine = { ...ctx, host: await hostOf(ctx) };
    await requireNoServer(ctx.store.read, ctx, machine.host);
    await saveOffer(machine, offered);
    for (const path of watch) await setWatched(machine, path, true);
    return {};
  },
});

export const readPrivacy = defineLinkOperation({
  name: "privacy",
  summary:
    "The team's redaction rules and excluded folders, which a machine applies before it keeps or sends anything.",
  input: NOTHING,
  output: z.object({
    rules: z.object({ patterns: z.array(z.string()), strings: z.array(z.array(fingerprintSchema)) }),
    exclude: z.array(z.string()),
  }),
  run: async ({ store }) => ({
    rules: await readRules(store.read),
    exclude: await teamExclusions(store.read),
  }),
});
