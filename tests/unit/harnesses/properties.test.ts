import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Json, JsonObject } from "@/lib/core/json";
import { HARNESSES } from "@/lib/harnesses/registry";
import { fingerprint, SeenIds } from "@/lib/harnesses/seen-ids";
import { assessAlone } from "@/lib/health/examine-file";
import { assessmentSchema } from "@/lib/health/model";
import { EXPECTED, eventsOf, fixture, recordsOf, trackerOf } from "@/tests/support/formats";

const anyJson = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom<Json>("\0\ud800", { toString: 1 }, [null], 1e300),
) as fc.Arbitrary<Json>;

/** A copy with one value, at any depth, replaced. Wholly random JSON would never get past a reader's first check. */
function damage(record: JsonObject, pick: number, value: Json) {
  const copy = structuredClone(record);
  const places: [JsonObject, string][] = [];
  const visit = (node: unknown) => {
    if (typeof node !== "object" || node === null) return;
    for (const [key, child] of Object.entries(node)) {
      places.push([node as JsonObject, key]);
      visit(child);
    }
  };
  visit(copy);
  const [parent, key] = places[pick % places.length]!;
  parent[key] = value;
  return copy;
}

describe.each(HARNESSES)("the $label reader", (harness) => {
  const files = Object.keys(EXPECTED)
    .filter((name) => name.startsWith(harness.id))
    .map((name) => recordsOf(fixture(name)));

  it("emits the same events when saved and resumed at every record", () => {
    for (const records of files)
      expect(eventsOf(harness.id, records, () => true)).toEqual(eventsOf(harness.id, records));
  });

  it("survives any JSON in any field, in any order, and still resumes", () => {
    const samples = files.flat().filter((record) => !/^api-|world_state/.test(String(record.type)));
    const damaged = fc
      .tuple(fc.constantFrom(...samples), fc.noBias(fc.nat()), anyJson)
      .map((args) => damage(...args));
    const record = fc.oneof(
      { arbitrary: damaged, weight: 9 },
      { arbitrary: fc.dictionary(fc.string(), anyJson), weight: 1 },
    );
    const property = fc.property(
      fc.array(record, { minLength: 20, maxLength: 40 }),
      fc.nat(20),
      (records, cut) => {
        for (const each of records) harness.recognises(each);
        const events = eventsOf(harness.id, records);
        expect(eventsOf(harness.id, records, (index) => index === cut)).toEqual(events);
        const tracker = trackerOf(events);
        expect(JSON.stringify(tracker)).not.toMatch(/(?<!\\)\\u(?:0000|d[89a-f])/);
        assessmentSchema.parse(assessAlone(tracker, harness, null));
      },
    );
    fc.assert(property, { seed: 7, numRuns: 200 });
  });

  it("reports a record type that it does not know", () => {
    expect(harness.createReader().read({ type: "constructor" }, () => {})).toBe(false);
  });
});

it("knows every id of a long file, and saves only the latest", () => {
  const seen = new SeenIds("");
  const prints = Array.from({ length: 50_000 }, (_, index) => fingerprint(`call_${index}`));
  expect(prints.every((print) => seen.add(print))).toBe(true);
  expect(prints.some((print) => seen.add(print))).toBe(false);
  expect(seen.save().length).toBeLessThan(7000);
  expect(prints.slice(-512).every(SeenIds.prototype.has, new SeenIds(seen.save()))).toBe(true);
});
