"use client";

import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

export function Code({ children }: { children: ReactNode }): ReactNode {
  return (
    <code className="inline-block max-w-full rounded bg-subtle px-1 py-px font-mono text-ink text-xs">
      {children}
    </code>
  );
}

/** Watchbill's own sentence, whose commands stand between backticks. */
export function WithCode({ text }: { text: string }): ReactNode {
  return text.split("`").map((part, index) => (index % 2 ? <Code key={part}>{part}</Code> : part));
}

/** Text exactly as it is. `copy` adds a button, and names the text for a screen reader. */
export function CodeBlock({
  text,
  copy,
  className,
}: {
  text: string;
  copy?: string;
  className?: string;
}): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);

  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      // Plain HTTP has no clipboard, so leave the text selected for the keyboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
    }
  }

  return (
    <div className="relative min-w-0">
      <pre
        ref={block}
        className={clsx(
          "overflow-y-auto whitespace-pre-wrap rounded-md border bg-subtle px-3 py-2.5 text-left font-mono text-ink text-xs leading-5 wrap-anywhere",
          copy && "pr-11",
          className,
        )}
      >
        {text}
      </pre>
      {copy && (
        <Button
          variant="ghost"
          size="sm"
          icon={copied ? Check : Copy}
          aria-label={copied ? "Copied" : `Copy ${copy}`}
          className="absolute top-1.5 right-1.5"
          onClick={copyText}
        />
      )}
    </div>
  );
}
