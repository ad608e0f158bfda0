import { z } from "zod";

export const prioritySchema = z.enum(["low", "normal", "high"]);
export const readStateSchema = z.enum(["unseen", "listed", "read"]);

/** A message as a person sees it in a seat's mailbox. Looking at it marks nothing read. */
const mailViewSchema = z.object({
  id: z.string(),
  from: z.string(),
  to: z.string(),
  subject: z.string(),
  body: z.string(),
  priority: prioritySchema,
  sentAt: z.string(),
  /** How far it got with this seat; for sent mail, with the recipient furthest behind. */
  state: readStateSchema,
  handover: z.boolean(),
  taskState: z.string().nullable(),
  archived: z.boolean(),
  retracted: z.boolean(),
});
export type MailView = z.infer<typeof mailViewSchema>;

export const mailListSchema = z.object({
  messages: z.array(mailViewSchema),
  nextCursor: z.string().nullable(),
});
