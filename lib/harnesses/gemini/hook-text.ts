// Gemini CLI puts a hook's text between these tags, with its angle brackets escaped. Loaded by the hook.

const [OPENS, CLOSES] = ["<hook_context>", "</hook_context>"];

type Found = (text: string) => void;

const unescaped = (text: string): string => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">");

export function asHookText(text: string): string {
  return OPENS + text.replaceAll("<", "&lt;").replaceAll(">", "&gt;") + CLOSES;
}

/** It stands before a prompt, or in a part of its own. */
export function withoutLeadingHookText(text: string, found?: Found): string {
  let rest = text.trimStart();
  while (rest.startsWith(OPENS) && rest.includes(CLOSES)) {
    const end = rest.indexOf(CLOSES);
    found?.(unescaped(rest.slice(OPENS.length, end)));
    rest = rest.slice(end + CLOSES.length).trimStart();
  }
  return rest;
}

/** It stands after a tool's output. */
export function withoutTrailingHookText(output: string, found?: Found): string {
  const start = output.endsWith(CLOSES) ? output.lastIndexOf(`\n\n${OPENS}`) : -1;
  if (start < 0) return output;
  found?.(unescaped(output.slice(start + 2 + OPENS.length, -CLOSES.length)));
  return output.slice(0, start);
}
