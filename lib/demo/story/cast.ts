import { CLAUDE, CODEX, GEMINI, OPENCLAW, type Program } from "../agents/programs";
import type { Repo } from "./job";

export interface Member {
  program: Program;
  model: string;
  repo: Repo;
}

export const CAST = {
  tern: { program: CLAUDE, model: "claude-opus-4-6", repo: "api" },
  petrel: { program: CLAUDE, model: "claude-sonnet-4-6", repo: "api" },
  gannet: { program: CODEX, model: "gpt-5.4", repo: "api" },
  shearwater: { program: OPENCLAW, model: "claude-sonnet-4-6", repo: "api" },
  fulmar: { program: CLAUDE, model: "claude-opus-4-6", repo: "web" },
  skua: { program: CODEX, model: "gpt-5.3-codex", repo: "web" },
  eider: { program: CODEX, model: "gpt-5.4", repo: "web" },
  puffin: { program: GEMINI, model: "gemini-2.5-flash", repo: "web" },
  kittiwake: { program: CLAUDE, model: "claude-sonnet-4-6", repo: "fleet" },
  osprey: { program: GEMINI, model: "gemini-2.5-pro", repo: "fleet" },
  auk: { program: OPENCLAW, model: "claude-haiku-4-5", repo: "fleet" },
  dunlin: { program: CODEX, model: "gpt-5.4", repo: "fleet" },
} as const satisfies Record<string, Member>;

export type Name = keyof typeof CAST;
export const NAMES = Object.keys(CAST) as Name[];

/** Whoever opens the demo is the guest. */
export const PEOPLE = { guest: "admin", maren: "operator", tomas: "reader" } as const;
