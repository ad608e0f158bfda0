import { z } from "zod";

/** What an operation returns in place of JSON. */
export interface Download {
  mediaType: string;
  /** With it, a browser saves the file instead of showing it. */
  filename?: string;
  body: Uint8Array<ArrayBuffer> | AsyncIterable<string>;
}

/** The `output` of such an operation, by which REST knows it. */
export const downloadSchema = z.custom<Download>().meta({ format: "binary" });

export function isDownload(output: z.ZodType): boolean {
  return output.meta()?.format === "binary";
}
