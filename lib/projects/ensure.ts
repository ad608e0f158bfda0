import type { Runtime } from "@/lib/core/context";
import type { Project, Tx } from "@/lib/db/types";
import { enterpriseHostOf } from "@/lib/github/endpoints";
import { identifyProject, type ProjectClues } from "./identify";

/** The project that these clues point at, made on first sight. Without any, the default project. */
export async function ensureProject(tx: Tx, ctx: Runtime, clues: ProjectClues): Promise<Project> {
  const identity = identifyProject(clues, enterpriseHostOf(ctx.env));
  const known = await tx.project.findUnique({ where: { key: identity.key } });
  return known ?? tx.project.create({ data: { ...identity, createdAt: ctx.now() } });
}
