import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Allowances } from "@/lib/limits/allowances";
import { LIMITS } from "@/lib/limits/limits";
import { nestsDeeperThan } from "@/lib/limits/nesting";
import { networkOf } from "@/lib/limits/rate";
import { unpackingLimit } from "@/lib/limits/unpacking";
import { mayCompress } from "@/lib/server/outbound";
import { readRecords } from "@/lib/transcripts/lines";
import { unzstdWhole } from "@/lib/transcripts/lines/bytes";
import { scratchFolder } from "../../support/databases";

const MB = 2 ** 20;

async function read(content: string | Buffer) {
  const path = join(scratchFolder(), "file");
  writeFileSync(path, content);
  const all = { records: 0, oversize: 0 };
  for await (const { records, problems } of readRecords(path)) {
    all.records += records.length;
    all.oversize += problems.oversize;
  }
  return all;
}

/** A frame with a window of 2^`window` bytes, whose blocks each repeat a space 131,072 times. */
function zstdOfSpaces(blocks: number, window: number) {
  const block = (last: number) => [2 | last, 0x00, 0x10, 0x20];
  const body = Array.from({ length: blocks }, (_, index) => block(Number(index === blocks - 1)));
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (window - 10) << 3, ...body.flat()]);
}

test("a bucket holds a burst, refills at its rate, and says how long to wait", () => {
  const allowances = new Allowances();
  const admitted = (sender: string, now: number) => {
    let count = 0;
    while ("release" in allowances.take(sender, { perSecond: 2, open: Infinity }, now)) count++;
    return count;
  };
  expect([admitted("a", 0), admitted("a", 1000), admitted("b", 1000), admitted("a", 9e9)]).toEqual([
    60, 2, 60, 60,
  ]);
  expect(allowances.take("a", { perSecond: 2, open: Infinity }, 9e9)).toEqual({
    over: "rate",
    waitSeconds: 1,
  });
});

test("a machine with 200 waiting seats, each sending ten requests a second, is never refused", () => {
  const allowances = new Allowances();
  const { perSecond, open, machineFactor } = LIMITS;
  const quota = { perSecond: perSecond.credential * machineFactor, open: open.credential * machineFactor };
  for (let seat = 0; seat < 200; seat++) allowances.take("machine", quota, 0);
  let refused = 0;
  for (let now = 0; now < 120_000; now += 100) {
    const round = Array.from({ length: 200 }, () => allowances.take("machine", quota, now));
    for (const admission of round) "release" in admission ? admission.release() : refused++;
  }
  expect(refused).toBe(0);
});

test("an IPv6 sender is known by its network", () => {
  const addresses = [
    "2001:db8::1",
    "2001:db8:0:0:a:b:c:d",
    "2001:db8:0:1::",
    "::ffff:192.0.2.1",
    "192.0.2.1",
  ];
  expect(addresses.map(networkOf)).toEqual([
    "2001:db8:0:0",
    "2001:db8:0:0",
    "2001:db8:0:1",
    ...addresses.slice(3),
  ]);
});

test("nesting is measured exactly, whatever the strings hold", () => {
  const depthOf = (value: unknown): number =>
    typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const signs = fc.string({ unit: fc.constantFrom(...'[]{}"\\a') });
  const property = fc.property(fc.jsonValue({ stringUnit: signs }), fc.nat(5), (value, levels) => {
    expect(nestsDeeperThan(JSON.stringify(value), levels)).toBe(depthOf(value) > levels);
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("a record that nests too deep is skipped, and its neighbours are read", async () => {
  const nested = (levels: number) => `{"a":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}\n`;
  const { record } = LIMITS.nesting;
  expect(await read([2, record, record + 1, 100_000, 2].map(nested).join(""))).toEqual({
    records: 3,
    oversize: 2,
  });
});

test("a compressed file is given up once it unpacks to too much, or asks for too large a window", async () => {
  expect(await read(zstdOfSpaces(8, 17))).toEqual({ records: 0, oversize: 0 });
  await expect(read(zstdOfSpaces(3000, 17))).rejects.toThrow("unpacks to over 256 MB");
  await expect(read(zstdOfSpaces(8, 30))).rejects.toThrow("window is over 128 MB");
  expect(unzstdWhole(zstdOfSpaces(8, 17), MB)).toHaveLength(MB);
  for (const row of [zstdOfSpaces(9, 17), zstdOfSpaces(8, 30)]) expect(unzstdWhole(row, MB)).toBeNull();
  expect(() => unpackingLimit(50 * MB)(2000 * MB)).not.toThrow();
});

test("only a read is compressed, for a distant client that asked by itself", () => {
  const asks = (headers: object, method = "GET") =>
    mayCompress({
      method,
      headers: { "accept-encoding": "br, gzip", "x-watchbill-address": "192.0.2.1", ...headers },
    });
  expect([asks({}), asks({ "sec-fetch-site": "same-origin", "accept-encoding": "gzip;q=0.5" })]).toEqual([
    true,
    true,
  ]);
  expect(asks({}, "POST")).toBe(false);
  for (const headers of [
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
    { "accept-encoding": "gzip;q=0" },
    { "accept-encoding": undefined },
    ...["127.0.0.1", "::1", "::ffff:127.0.0.1"].map((address) => ({ "x-watchbill-address": address })),
  ])
    expect(asks(headers), JSON.stringify(headers)).toBe(false);
});
