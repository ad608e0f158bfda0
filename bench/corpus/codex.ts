import type { Stage } from "./stage";

/** Endless, one turn at a time. */
export function* codexTurns(stage: Stage): Generator<object[]> {
  const { dice, say, sessionId, cwd, branch } = stage;
  const instructions = say.prose(300);
  let records: object[] = [];
  let tokens = 20_000;
  let total = 0;
  const write = (type: string, payload: object): void =>
    void records.push({ timestamp: stage.time(), type, payload });
  const reply = (text: string): void => {
    write("event_msg", { type: "agent_message", message: text });
    write("response_item", { type: "message", role: "assistant", content: [{ type: "output_text", text }] });
  };

  function runCommand(): void {
    const call_id = `call_${say.hex(24)}`;
    const cmd = dice.chance(0.5) ? `sed -n '1,220p' ${say.path()}` : `rg -n ${say.name()} src`;
    const exit_code = Number(dice.chance(0.04));
    const output = say.output();
    const header = `Chunk ID: ${say.hex(6)}\nWall time: 0.1 seconds\nProcess exited with code ${exit_code}\nOutput:\n`;
    write("response_item", {
      type: "function_call",
      name: "exec_command",
      arguments: JSON.stringify({ cmd, workdir: cwd }),
      call_id,
    });
    if (dice.chance(0.5))
      write("event_msg", { type: "exec_command_end", call_id, aggregated_output: output, exit_code });
    write("response_item", { type: "function_call_output", call_id, output: header + output });
    tokens += 1200;
    total += tokens;
    const last = {
      input_tokens: tokens,
      cached_input_tokens: tokens - 1200,
      output_tokens: dice.between(20, 900),
      total_tokens: tokens + 300,
    };
    const info = {
      total_token_usage: { ...last, total_tokens: total },
      last_token_usage: last,
      model_context_window: 258_400,
    };
    write("event_msg", {
      type: "token_count",
      info,
      rate_limits: { primary: { used_percent: 13, window_minutes: 300 } },
    });
  }

  write("session_meta", { id: sessionId, cwd, cli_version: "0.120.0", source: "cli", git: { branch } });
  for (;;) {
    const text = say.prose(28);
    write("event_msg", { type: "task_started", turn_id: say.uuid() });
    write("turn_context", { cwd, model: "gpt-5.4", user_instructions: instructions });
    write("response_item", { type: "message", role: "user", content: [{ type: "input_text", text }] });
    write("event_msg", { type: "user_message", message: text, images: [] });
    for (let steps = dice.between(1, 24); steps > 0; steps--) {
      if (tokens > 244_000) {
        write("compacted", { message: say.prose(900) });
        tokens = 20_000;
      }
      if (dice.chance(0.3))
        write("response_item", { type: "reasoning", summary: [], encrypted_content: say.opaque(600) });
      if (dice.chance(0.25)) reply(say.prose(16));
      runCommand();
    }
    reply(say.prose(70));
    write("event_msg", { type: "task_complete" });
    yield records;
    records = [];
  }
}
