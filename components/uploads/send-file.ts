import { withQuery } from "@/components/data/api";
import type { UploadView } from "@/lib/uploads/views";

const NO_ANSWER =
  "It could not be sent. Check that it is a file, not a folder, and that Watchbill is running.";

/** By XMLHttpRequest, since `fetch` reports no progress. */
export function sendFile(file: File, onProgress: (share: number) => void): Promise<UploadView> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const fields = { name: file.name.slice(0, 255), modifiedAt: String(Math.max(0, file.lastModified)) };
    request.open("POST", withQuery("/api/v1/uploads", fields));
    request.setRequestHeader("content-type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1);
    request.onerror = () => reject(new Error(NO_ANSWER));
    request.onload = () => {
      const { status, response } = request;
      if (status === 200 && response) resolve(response);
      else reject(new Error(response?.error?.message ?? `The server answered ${status}.`));
    };
    request.send(file);
  });
}
