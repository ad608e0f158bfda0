import { z } from "zod";
import { roleSchema } from "./caller";

export const personViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  /** False while the invitation has not been taken up. */
  joined: z.boolean(),
  hasPassword: z.boolean(),
  githubLogin: z.string().nullable(),
  createdAt: z.string(),
  lastSignInAt: z.string().nullable(),
});
export type PersonView = z.infer<typeof personViewSchema>;

export const peopleListSchema = z.object({
  people: z.array(personViewSchema),
  nextCursor: z.string().nullable(),
});

/** A path, since only the caller knows by which address this server is reached. */
export const linkViewSchema = z.object({ path: z.string(), expiresAt: z.string() });
export type LinkView = z.infer<typeof linkViewSchema>;

export const invitationViewSchema = z.object({ person: personViewSchema, link: linkViewSchema.nullable() });
export type InvitationView = z.infer<typeof invitationViewSchema>;

export const tokenKindSchema = z.enum(["script", "seat", "machine"]);

export const tokenViewSchema = z.object({
  id: z.string(),
  label: z.string(),
  prefix: z.string(),
  kind: tokenKindSchema,
  role: roleSchema.nullable(),
  seat: z.string().nullable(),
  host: z.string().nullable(),
  createdBy: z.string(),
  createdAt: z.string(),
  lastUsedAt: z.string().nullable(),
  revokedAt: z.string().nullable(),
});
export type TokenView = z.infer<typeof tokenViewSchema>;

export const tokenListSchema = z.object({
  tokens: z.array(tokenViewSchema),
  nextCursor: z.string().nullable(),
});

export const meViewSchema = z.object({
  kind: z.enum(["person", "script", "seat", "machine", "system", "anonymous"]),
  name: z.string(),
  role: roleSchema.nullable(),
  person: personViewSchema.nullable(),
});
