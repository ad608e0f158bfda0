import { useRef, useState } from "react";
import { messageOf } from "@/lib/core/errors";
import { MAX_UPLOAD_BYTES, TOO_LARGE, type UploadView } from "@/lib/uploads/views";
import { sendFile } from "./send-file";

export interface Upload {
  id: number;
  name: string;
  /** The share that has been sent, once its turn has come. */
  sent?: number;
  result?: UploadView;
  error?: string;
}

export interface Uploads {
  uploads: Upload[];
  add(files: readonly File[]): void;
  clearFinished(): void;
}

export function isFinished({ result, error }: Upload): boolean {
  return result !== undefined || error !== undefined;
}

/** One at a time and oldest first, which puts a session before its forks. */
export function useUploads(): Uploads {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const queue = useRef({ lastId: 0, tail: Promise.resolve() });

  function enqueue(file: File): void {
    const id = ++queue.current.lastId;
    const error = file.size > MAX_UPLOAD_BYTES ? `This file ${TOO_LARGE}` : undefined;
    setUploads((all) => [...all, { id, name: file.name, error }]);
    if (error) return;
    const update = (change: Partial<Upload>): void =>
      setUploads((all) => all.map((one) => (one.id === id ? { ...one, ...change } : one)));
    queue.current.tail = queue.current.tail
      .then(async () => {
        update({ sent: 0 });
        update({ result: await sendFile(file, (sent) => update({ sent })) });
      })
      .catch((cause: unknown) => update({ error: messageOf(cause) }));
  }

  return {
    uploads,
    add(files) {
      for (const file of [...files].sort((a, b) => a.lastModified - b.lastModified)) enqueue(file);
    },
    clearFinished: () => setUploads((all) => all.filter((upload) => !isFinished(upload))),
  };
}
