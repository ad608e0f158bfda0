import type { Env } from "@/lib/core/context";
import { writePrivateFile } from "@/lib/core/home";
import { paneNamedBy } from "@/lib/hooks/client/pane";
import type { Whereabouts } from "../../hook-dialect";
import { notePath, textAt } from "./notes";

// Gemini CLI tells its MCP servers no session, and keeps no record of its processes. Its hooks and its MCP servers
// are both its children, since the shell that runs a hook gives way to it. So the hook notes the session by parent.

const UNATTENDED = /^(?:-p$|--(?:prompt|acp|experimental-acp)(?:=|$))/;

const processNote = (env: Env, pid: number): string => notePath(env, `process-${pid}`, "session");

/** The session that a hook of this Gemini CLI was last called for. */
export function sessionOfProcess(env: Env, pid: number): string | undefined {
  return textAt(processNote(env, pid)) || undefined;
}

export function noteSessionOfProcess(env: Env, pid: number, sessionId: string): void {
  if (sessionOfProcess(env, pid) !== sessionId) writePrivateFile(processNote(env, pid), sessionId);
}

/** A headless run that is not known by its arguments draws no input box, so nothing is typed into it either. */
export function whereabouts(env: Env): Whereabouts {
  const [pid, tmux] = [process.ppid, paneNamedBy(env)];
  const attended =
    tmux &&
    !textAt(`/proc/${pid}/cmdline`)
      .split("\0")
      .some((argument) => UNATTENDED.test(argument));
  return attended ? { routes: ["tmux"], pid, tmux } : { routes: [] };
}
