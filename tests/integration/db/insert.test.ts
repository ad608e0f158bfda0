import { expect, test } from "vitest";
import { insertRows } from "@/lib/db/insert";
import { sqlOf } from "@/lib/db/sql";
import { insertSeat } from "../../support/rows";
import { openTestStore } from "../../support/store";

test.each([1, 5])("%i rows are stored exactly as Prisma stores them", async (count) => {
  const { runtime, store } = await openTestStore();
  const { id: seatId, projectId } = await insertSeat(runtime, "ada");
  const text = { prompt: `it's "é" ?`, thought: "", response: "完成", model: null };
  const row = {
    ...text,
    kind: "turn",
    seatId,
    projectId,
    at: new Date(1_700_000_000_010),
    open: true,
    tools: ['a"b'],
    files: [],
    refs: [],
  };
  await store.write(async (tx) => {
    await tx.memory.create({ data: { ...row, id: "by Prisma" } });
    await insertRows(
      tx,
      "Memory",
      Array.from({ length: count }, (_, id) => ({ ...row, id: String(id) })),
    );
  });
  const stored = await sqlOf(store.read).all<object>(`SELECT * FROM "Memory" ORDER BY "seq"`);
  const [first, ...others] = stored.map((each) => ({ ...each, id: null, seq: null }));
  expect(others).toEqual(Array(count).fill(first));
});
