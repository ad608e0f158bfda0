import { Lexer, type Token, type Tokens } from "marked";
import { frontMatterOf } from "@/lib/loadmap/text/front-matter";
import { type Line, linesOf } from "@/lib/loadmap/text/lines";

const MENTION = /(?:^|\s)@((?:[^\s\\]|\\ )+)/g;
const PATH_START = /^(?:\.\/|~\/|\/.|[\w.-])/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
/** The Markdown parser's time grows faster than its input, so it is given pieces of about this size. */
const PIECE = 4000;

function textsIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token): string[] => {
    if (token.type === "code" || token.type === "codespan" || !token.raw.includes("@")) return [];
    if (token.type === "html")
      return token.raw.trimStart().startsWith("<!--")
        ? [token.raw.replace(COMMENT, (comment) => (comment.endsWith("-->") ? "" : comment))]
        : [];
    if (token.type === "list") return textsIn((token as Tokens.List).items);
    return "tokens" in token && token.tokens
      ? textsIn(token.tokens)
      : token.type === "text"
        ? [token.raw]
        : [];
  });
}

/** Split before a line of prose at the margin: after a blank line, or anywhere once the piece has grown too long. */
function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let start = frontMatterOf(text).end;
  let before: Line | undefined;
  for (const line of linesOf(text)) {
    const length = line.offset - start;
    const isBreak = before?.role === "prose" && length > (before.text.trim() ? 4 * PIECE : PIECE);
    if (isBreak && /^\S/.test(line.text)) {
      pieces.push(text.slice(start, line.offset));
      start = line.offset;
    }
    before = line;
  }
  return [...pieces, text.slice(start)];
}

function proseIn(piece: string): string[] {
  const roughly = (): string[] =>
    linesOf(piece).flatMap(({ role, text }) => (role === "prose" ? text.replace(/`[^`]*`/g, "") : []));
  if (piece.length > 8 * PIECE) return roughly();
  try {
    return textsIn(new Lexer({ gfm: false }).lex(piece));
  } catch {
    // Nested too deeply for the parser.
    return roughly();
  }
}

/** The paths after each `@` outside code, comments and front matter, without a fragment or closing punctuation. */
export function importsIn(text: string): string[] {
  if (!text.includes("@")) return [];
  const prose = piecesOf(text.replace(/^\uFEFF/, "")).filter((piece) => piece.includes("@"));
  const written = prose
    .flatMap(proseIn)
    .flatMap((part) => [...part.matchAll(MENTION)].map(([, path = ""]) => path));
  const paths = written
    .filter((path) => path.length < 1000)
    .map((path) =>
      path
        .replace(/#.*/, "")
        .replaceAll("\\ ", " ")
        .replace(/(?<![.,:;!?)])[.,:;!?)]+$/, ""),
    );
  return [...new Set(paths.filter((path) => PATH_START.test(path)))];
}

/** The lines that reach the model: no front matter, no comment that starts a line, and no blank lines at either end. */
export function shownLines(text: string): Line[] {
  const shown: Line[] = [];
  let swallowing = true;
  for (const line of linesOf(text)) {
    const close = line.role === "comment" ? line.text.indexOf("-->") : -1;
    const skipped = line.role !== "comment" ? 0 : close === -1 ? line.text.length : close + 3;
    const rest = line.text.slice(skipped);
    swallowing = !rest.trim() && (swallowing || line.role === "comment");
    if (!swallowing) shown.push({ ...line, offset: line.offset + skipped, text: rest });
  }
  return shown.slice(0, shown.findLastIndex((line) => line.text.trim()) + 1);
}

export function shownText(text: string): string {
  return shownLines(text)
    .map((line) => line.text)
    .join("\n");
}
