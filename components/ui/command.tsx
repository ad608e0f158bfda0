import type { ReactNode } from "react";
import { Code, CodeBlock } from "./code";

/** A command of Watchbill's to copy. The page cannot know how it is installed on the machine that will run it. */
export function CommandBlock({ args }: { args: string }): ReactNode {
  return (
    <div className="grid gap-2">
      <CodeBlock text={`watchbill ${args}`} copy="the command" />
      <p className="text-muted">
        In a checkout of Watchbill, put <Code>npx</Code> before it.
      </p>
    </div>
  );
}
