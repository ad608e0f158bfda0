import clsx from "clsx";
import { CircleAlert, CircleCheck, Clock, Info, LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { percent, plural } from "@/lib/core/text";
import { describeTally } from "@/lib/neo/views";
import type { UploadedSession, UploadView } from "@/lib/uploads/views";
import { isFinished, type Upload } from "./use-uploads";

const LOOKS = {
  waiting: { icon: Clock, style: "text-muted" },
  busy: { icon: LoaderCircle, style: "animate-spin text-accent" },
  failed: { icon: CircleAlert, style: "text-red" },
  unchanged: { icon: Info, style: "text-muted" },
  done: { icon: CircleCheck, style: "text-green" },
};

function stateOf({ sent, result, error }: Upload): keyof typeof LOOKS {
  if (error || result?.skipped) return "failed";
  if (!result) return sent === undefined ? "waiting" : "busy";
  const counts = [...result.sessions.map(({ added }) => added), ...Object.values(result.backup?.added ?? {})];
  return counts.some((count) => count > 0) ? "done" : "unchanged";
}

function remarkOn({ added, refused, seat }: UploadedSession): string {
  if (refused) return `Already archived from ${seat}'s machine, so an upload cannot add to it.`;
  return added > 0 ? `${plural(added, "record")} archived under ${seat}.` : "Already archived.";
}

function Result({ sessions, backup, skipped, problems }: UploadView): ReactNode {
  return (
    <>
      {sessions.map((session) => (
        <p key={session.id}>
          {remarkOn(session)}{" "}
          <Link href={`/archive/${session.id}`} className="text-accent underline underline-offset-2">
            {(sessions.length > 1 && session.title) || "Open session"}
          </Link>
        </p>
      ))}
      {backup && <p>Neo backup: {describeTally(backup.added)}.</p>}
      {skipped && <p>Skipped. This file {skipped}</p>}
      {problems && <p>Lines that could not be used: {problems}.</p>}
    </>
  );
}

function Sending({ name, sent }: Upload): ReactNode {
  if (sent === undefined) return "Waiting";
  if (sent >= 1) return "Redacting and archiving";
  return (
    <span className="flex items-center gap-2 tabular-nums">
      <progress aria-label={`Sending ${name}`} value={sent} className="h-1.5 flex-1 accent-accent" />
      {percent(sent)}
    </span>
  );
}

export function UploadRow({ upload }: { upload: Upload }): ReactNode {
  const { icon: Icon, style } = LOOKS[stateOf(upload)];
  return (
    <li className="flex gap-2.5 px-4 py-2.5">
      <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", style)} />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium" title={upload.name}>
          {upload.name}
        </p>
        <div className="text-muted wrap-anywhere">
          {upload.result ? <Result {...upload.result} /> : upload.error}
          {!isFinished(upload) && <Sending {...upload} />}
        </div>
      </div>
    </li>
  );
}
