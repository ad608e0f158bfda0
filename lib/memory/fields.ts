import { z } from "zod";

/** Kept as written, indentation included. */
export const textSchema = z.string().refine((text) => text.trim() !== "", "must not be empty");

/** A harness's id for a session, or any label that an agent uses as one. */
export const sessionIdSchema = z.string().trim().min(1).max(200);

export const querySchema = z.string().trim().min(1).max(4000);

export const offsetSchema = z.int().min(0).max(1_000_000).default(0);

export function limitSchema(usual: number, max: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(max).default(usual);
}
