export interface Screen {
  /** The visible rows, without colours. */
  lines: string[];
  /** The same with spaces in place of what is drawn faint, as placeholders are. */
  solid: string[];
  /** From 0. */
  cursor: { x: number; y: number };
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a style, a link, or the text between them
const TOKEN = /\x1b\[([\d;:]*)m|\x1b\][^\x1b\x07]*(?:\x1b\\|\x07)|([^\x1b]+)/g;
/** A colour's own numbers are no attributes. */
const ATTRIBUTE = /[345]8;5;\d+|[345]8;2;\d+;\d+;\d+|[\d:]+/g;

/** From what `capture-pane -e` prints, in which a style carries on from row to row. */
export function readScreen(captured: string, cursor: Screen["cursor"]): Screen {
  let [all, solid, faint] = ["", "", false];
  for (const [, style, text = ""] of captured.matchAll(TOKEN)) {
    for (const attribute of style === undefined ? [] : (style.match(ATTRIBUTE) ?? ["0"])) {
      if (["0", "2", "22"].includes(attribute)) faint = attribute === "2";
    }
    all += text;
    solid += faint ? text.replace(/[^\n]/g, " ") : text;
  }
  return { lines: all.split("\n"), solid: solid.split("\n"), cursor };
}
