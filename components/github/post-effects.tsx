import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { PostView } from "@/lib/posts/views";
import { STEP_WORDS } from "./post-looks";

const READERS = {
  public: "This repository is public: anyone can read the comment, and its earlier versions.",
  internal: "This repository is internal: everyone in the enterprise can read the comment.",
  private: "This repository is private: those with access to it can read the comment.",
};
const UNKNOWN = "GitHub has not said who can see this repository. Assume that it is public.";

/** Who will read a draft, and all that approving it changes. */
export function PostEffects({ post: { ref, target, steps } }: { post: PostView }): ReactNode {
  return (
    <>
      <Notice kind={target && target.visibility !== "public" ? "info" : "warning"}>
        {target ? READERS[target.visibility] : UNKNOWN}
      </Notice>
      <div>
        <p className="font-medium wrap-anywhere">On {ref}, Watchbill will:</p>
        <ul className="mt-1 list-disc space-y-0.5 pl-5">
          {steps.map(({ kind }) => (
            <li key={kind}>{STEP_WORDS[kind].promise}</li>
          ))}
        </ul>
        {target?.closed && (
          <p className="mt-1 text-muted">
            It is closed. While it stays so, it gets no label and moves in no project.
          </p>
        )}
      </div>
    </>
  );
}
