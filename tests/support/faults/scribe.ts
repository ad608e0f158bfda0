import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudeSession, codexSession } from "../transcripts";
import { COMMON_WORD, type Ledger } from "./ledger";

const TURNS_TO_COMPACTION = 25;

/** Writes a Claude Code and a Codex transcript into the folder, as slowly as it is asked to. */
export function createScribes(folder: string, ledger: Ledger) {
  return [claudeSession, codexSession].map((begin) => {
    const session = begin({ cwd: `/work/${ledger.nextMarker()}` });
    const path = join(folder, session.relativePath);
    const markers: string[] = [];
    ledger.transcripts.push({ path, sessionId: session.sessionId, markers });
    mkdirSync(dirname(path), { recursive: true });
    let unwritten = Buffer.from(session.start());

    return {
      /** One more turn. All but the last `heldBack` bytes are written, which can cut a line or a character. */
      turn(heldBack = 0) {
        const marker = ledger.nextMarker();
        const nth = markers.push(marker) % TURNS_TO_COMPACTION;
        const tokens = 20_000 + 4000 * nth;
        const lines = [
          nth === 0 ? session.compaction(120_000) : "",
          session.prompt(`Step ${markers.length}: naïve 表格`),
          session.command(`npm test -- ${nth}`, { output: "é".repeat(300), failed: nth % 7 === 0, tokens }),
          session.reply(`${COMMON_WORD} ${marker}`, tokens),
        ];
        const bytes = Buffer.concat([unwritten, Buffer.from(lines.join(""))]);
        appendFileSync(path, bytes.subarray(0, bytes.length - heldBack));
        unwritten = bytes.subarray(bytes.length - heldBack);
        return marker;
      },
    };
  });
}
