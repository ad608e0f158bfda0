import { expect, test } from "vitest";
import { unsaidIn } from "@/lib/recovery/text/repeats";

const unsaid = unsaidIn(["Now for #12:\n1. Add jitter"]);

test.each([
  ["No. Keep the queue.", "No. Keep the queue."],
  ["1. Add jitter\n2. Cap the queue", "2. Cap the queue"],
  ["Now for #12:", ""],
])("of %j, %j is left to tell", (text, left) => {
  expect(unsaid(text)).toBe(left);
});
