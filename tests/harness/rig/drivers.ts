import { claudeCode } from "./claude-code";
import { claudeCodeTerminal } from "./claude-code/terminal";
import { codex } from "./codex";
import { codexTerminal } from "./codex/terminal";

export const HEADLESS = [claudeCode, codex];
export const TERMINALS = [claudeCodeTerminal, codexTerminal];
export const WITH_TERMINALS = [...HEADLESS, ...TERMINALS];
