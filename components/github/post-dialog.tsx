"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useMe } from "@/components/data/me";
import { useWrite } from "@/components/data/use-api";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { PostView } from "@/lib/posts/views";
import { PostEffects } from "./post-effects";

const EDIT_HINT = "Markdown. The heading stays. Secrets are redacted, and mentions notify nobody.";

interface PostDialogProps {
  opened: PostView;
  /** As it is now, while it is unsettled. */
  current: PostView | undefined;
  onClose(): void;
}

/** The text never changes under its reader, so what is approved is what was read. */
export function PostDialog({ opened, current, onClose }: PostDialogProps): ReactNode {
  const { mayAct } = useMe();
  const [post, setPost] = useState(opened);
  const [edit, setEdit] = useState<string | null>(null);
  const { content } = post;
  const path = `/github/posts/${post.id}`;
  const write = useWrite((verb: "save" | "approve" | "discard") => {
    const digest = content?.digest;
    if (verb === "save") return api<PostView>("PATCH", path, { digest, text: edit });
    return api<PostView>("POST", `${path}/${verb}`, verb === "approve" ? { digest } : {});
  });
  if (!content) return null;

  const isDraft = post.state === "draft";
  const busy = (verb: string): boolean => write.isPending && write.variables === verb;
  const show = (next: PostView): void => {
    setPost(next);
    setEdit(null);
    write.reset();
  };
  const editing = (
    <>
      <Button onClick={() => show(post)}>Cancel</Button>
      <Button
        key="save"
        variant="primary"
        busy={busy("save")}
        onClick={() => write.mutate("save", { onSuccess: show })}
      >
        Save and review
      </Button>
    </>
  );
  const deciding = (
    <>
      <Button
        variant="danger"
        className="mr-auto"
        busy={busy("discard")}
        onClick={() => write.mutate("discard", { onSuccess: onClose })}
      >
        Discard
      </Button>
      <Button icon={Pencil} onClick={() => setEdit(content.text)}>
        Edit
      </Button>
      <Button
        variant="primary"
        busy={busy("approve")}
        // It takes the place of Save, whose double click must not approve a text unread.
        onClick={(event) => event.detail < 2 && write.mutate("approve", { onSuccess: onClose })}
      >
        Approve and post
      </Button>
    </>
  );
  const changed = current && current.content?.digest !== content.digest && (
    <Button size="sm" onClick={() => show(current)}>
      Show the new text
    </Button>
  );
  const footer = (
    <>
      {write.error && (
        <Notice kind="error" className="w-full" action={changed}>
          {write.error.message}
        </Notice>
      )}
      {edit === null ? deciding : editing}
    </>
  );
  return (
    <Dialog
      wide
      keepOnOutsideClick={edit !== null}
      title={`Status comment for ${post.ref}`}
      description={isDraft ? "Nothing is sent until an operator approves it." : "The text as it last stood."}
      footer={mayAct && isDraft && footer}
      onClose={onClose}
    >
      <div className="grid gap-4">
        {isDraft && <PostEffects post={{ ...post, target: (current ?? post).target }} />}
        {edit === null ? (
          <CodeBlock text={content.body} copy="the comment" />
        ) : (
          <Field label="Comment" hint={EDIT_HINT}>
            <Textarea
              autoFocus
              rows={14}
              className="font-mono"
              value={edit}
              onChange={(event) => setEdit(event.target.value)}
            />
          </Field>
        )}
      </div>
    </Dialog>
  );
}
