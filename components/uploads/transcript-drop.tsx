"use client";

import { Upload, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { createPortal } from "react-dom";
import { useMe } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import { plural } from "@/lib/core/text";
import { MAX_UPLOAD_MB } from "@/lib/uploads/views";
import { UploadRow } from "./upload-row";
import { useFileDrag } from "./use-file-drag";
import { isFinished, type Uploads, useUploads } from "./use-uploads";

const HINT = `Transcripts or Neo backup files, up to ${MAX_UPLOAD_MB} MB each. Secrets are redacted.`;

function Curtain({ allowed }: { allowed: boolean }): ReactNode {
  return (
    <div className="pointer-events-none fixed inset-0 z-50 grid place-items-center bg-scrim p-6">
      <div className="grid max-w-sm justify-items-center gap-1 rounded-xl border-2 border-accent border-dashed bg-surface px-8 py-10 text-center">
        <Upload aria-hidden className="mb-1 size-6 text-accent" />
        <p className="font-semibold text-lg">
          {allowed ? "Drop to import" : "Only an admin can import files"}
        </p>
        {allowed && <p className="text-muted">{HINT}</p>}
      </div>
    </div>
  );
}

function Tray({ uploads, clearFinished }: Omit<Uploads, "add">): ReactNode {
  const finished = uploads.filter(isFinished);
  const skipped = finished.filter(({ result }) => !result || result.skipped).length;
  const heading =
    finished.length < uploads.length
      ? `Importing file ${finished.length + 1} of ${uploads.length}`
      : `Read ${plural(uploads.length - skipped, "file")}${skipped > 0 ? `, skipped ${skipped}` : ""}`;
  return (
    <section
      aria-label="Imported files"
      className="fixed inset-x-3 bottom-[calc(var(--phone-nav)+0.75rem)] z-30 flex max-h-[60dvh] flex-col rounded-xl border bg-surface shadow-2xl sm:left-auto sm:w-104"
    >
      <header className="flex items-center justify-between border-b py-2 pr-2 pl-4">
        <p role="status" className="font-semibold">
          {heading}
        </p>
        <Button
          variant="ghost"
          size="sm"
          icon={X}
          aria-label="Clear finished files"
          disabled={finished.length === 0}
          onClick={clearFinished}
        />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no link to reach it by */}
      <ul tabIndex={0} className="min-h-0 divide-y overflow-y-auto">
        {uploads.map((upload) => (
          <UploadRow key={upload.id} upload={upload} />
        ))}
      </ul>
    </section>
  );
}

/** A button that chooses files, and makes the whole window a place to drop them. */
export function TranscriptDrop(): ReactNode {
  const { isAdmin } = useMe();
  const { add, ...tray } = useUploads();
  const over = useFileDrag((files) => isAdmin && add(files));
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      {isAdmin && (
        <>
          <Button
            size="sm"
            aria-label="Import files"
            icon={Upload}
            title={`Or drop them on this page. ${HINT}`}
            onClick={() => chooser.current?.click()}
          >
            Import
          </Button>
          <input
            ref={chooser}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              add([...(target.files ?? [])]);
              // Else the same file could not be chosen twice.
              target.value = "";
            }}
          />
        </>
      )}
      {/* Outside the list of sessions, which a narrow screen hides. */}
      {over && createPortal(<Curtain allowed={isAdmin} />, document.body)}
      {tray.uploads.length > 0 && createPortal(<Tray {...tray} />, document.body)}
    </>
  );
}
