import { claudeCode } from "./claude-code";
import { claudeCodeTerminal } from "./claude-code/terminal";
import { codex } from "./codex";
import { codexTerminal } from "./codex/terminal";
import { canUseTerminal } from "./terminal";

export const HEADLESS = [claudeCode, codex];
export const WITH_TERMINALS = canUseTerminal ? [...HEADLESS, claudeCodeTerminal, codexTerminal] : HEADLESS;
