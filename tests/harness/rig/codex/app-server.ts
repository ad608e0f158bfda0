import type { Variables } from "../driver";
import { type Json, pinned, startProgram } from "../program";

export const CODEX = [process.execPath, pinned("@openai/codex/bin/codex.js")];

/** Codex behind the protocol that its terminal interface and editor extensions speak. */
export async function startAppServer(cwd: string, env: Variables) {
  const program = startProgram([...CODEX, "app-server"], cwd, env);
  let sent = 0;

  async function call(method: string, params: object): Promise<Json> {
    const id = ++sent;
    program.send({ id, method, params });
    const answer = await program.next(`it answered ${method}`, (said) => said.id === id && !said.method);
    if (answer.error) throw new Error(`Codex refused ${method}: ${answer.error.message}`);
    return answer.result;
  }

  await call("initialize", { clientInfo: { name: "watchbill-test", version: "1.0.0" } });
  program.send({ method: "initialized" });
  return {
    call,
    /** Makes a call that starts a turn, and waits for the turn's end. */
    async turn(method: string, params: object): Promise<void> {
      const ended = program.next("the end of the turn", (said) => said.method === "turn/completed");
      const [{ params: told }] = await Promise.all([ended, call(method, params)]);
      if (told.turn.status !== "completed") throw new Error(`The turn failed: ${JSON.stringify(told.turn)}`);
    },
    close: program.close,
  };
}
