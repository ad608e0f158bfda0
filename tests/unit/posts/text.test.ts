import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { composeBody, composeText, type Heading, MARKER } from "@/lib/posts/compose";
import { inert, publishable } from "@/lib/posts/text";
import { MAX_BODY_LENGTH } from "@/lib/posts/views";

const HEADING: Heading = {
  seat: "shop",
  origin: "agent",
  at: "2026-12-25T06:00:00Z",
  partial: true,
  edited: false,
};
const TOKEN = ["ghp", "a1B2".repeat(9)].join("_");

function bodyOf(part: string, files: string[] = []) {
  const checkpoint = { completedWork: part, remainingTasks: part, keyContext: part, blockers: part, files };
  return composeBody(HEADING, composeText(HEADING, checkpoint, "/src/shop"));
}

test.each([
  ["/srv/a+b/src/x.ts and `/srv/a+b/y.ts`", "/srv/a+b", "src/x.ts and `y.ts`"],
  ["cd /src/shop. Then /src/shop/ and file:///src/shop/a", "/src/shop", "cd .. Then ./ and a"],
  ["/src/shop-2/a /src/shop.git /old/src/shop/a", "/src/shop", "/src/shop-2/a /src/shop.git /old/src/shop/a"],
  [
    String.raw`C:\Users\Ada\shop\a.ts C:\Users\Ada\.npmrc`,
    String.raw`C:\Users\Ada\shop`,
    String.raw`a.ts ~\.npmrc`,
  ],
  ["/home/ada.l/.ssh, /Users/zoë. /root/x /rootfs", null, "~/.ssh, ~. ~/x /rootfs"],
  ["https://example.com/home/ada src/home/page.tsx", "/", "https://example.com/home/ada src/home/page.tsx"],
  ["a\u202Eb\u{E0041}\u001B 👩‍💻\r\nc", null, "ab 👩‍💻\nc"],
])("%s is published without the machine's paths or anything unseen", (text, dir, expected) => {
  expect(publishable(text, dir)).toBe(expected);
});

test("a secret is redacted even when an invisible character splits it", () => {
  expect(bodyOf(`${TOKEN.slice(0, 9)}\u200B${TOKEN.slice(9)}`, [TOKEN])).not.toContain(TOKEN.slice(9));
});

test.each([
  "Fixes| #12, resolved|: acme/shop#3, close| https://github.com/a/b/issues/1, Duplicate of| #4",
  "@|ada, _@|acme/team_, &|#64;ada, &|commat;ada",
  "!|[x](https://example.com/x.png) <|img src=x> <|!-- hidden -->",
  "|/close\n```|mermaid",
  "I fixed the bug in #12: a < b && c @ d!",
])("%s has gaps at the bars only", (marked) => {
  expect(inert(marked.replaceAll("|", "")).replaceAll("\u200B", "|")).toBe(marked);
});

test("whatever a checkpoint holds, its comment draws no image, HTML or mention, and keeps its sections", () => {
  const pieces = [
    MARKER,
    "@",
    "ada",
    "&#64;",
    "&",
    "#64;",
    "!",
    "[x]",
    "(http://a/b.png)",
    "<",
    "img>",
    "`",
    "```",
    "\n",
    "\r",
    "\\",
    "\u200B",
    " ",
    "fixes",
    " #1",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => `x\n${parts.join("")}`);
  fc.assert(
    fc.property(text, (part) => {
      const body = bodyOf(part, [part]);
      expect(body.lastIndexOf(MARKER)).toBe(0);
      const markdown = body.slice(MARKER.length);
      expect(markdown).not.toMatch(/<[a-z!/]|\bfixes\s+#\d/);
      const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown));
      expect(html).not.toMatch(/<img|@\w/);
      expect(html).toContain("<strong>Files</strong>");
    }),
    { seed: 4, numRuns: 120 },
  );
});

test.each(["word ", "@", "\n.", "😀"])("the largest checkpoint of %j fits a comment", (unit) => {
  const files = Array.from({ length: 200 }, (_, index) => `${index}${unit.repeat(90)}`);
  const body = bodyOf(unit.repeat(16_000), files);
  expect(body.length).toBeLessThanOrEqual(MAX_BODY_LENGTH);
  expect(body.isWellFormed()).toBe(true);
  expect(body).toMatch(/…\n\n\*\*Files\*\*.*- and \d+ more files$/s);
});
