import type { Stage } from "./stage";

interface Call {
  name: string;
  input: object;
  content: string;
  /** Claude Code stores the result a second time, in a form of the tool's own. */
  toolUseResult: object;
}

function callOf({ dice, say, cwd }: Stage): Call {
  const file_path = `${cwd}/${say.path()}`;
  const roll = dice.fraction();
  if (roll < 0.3) {
    const lines = say.code(say.length());
    const content = lines.map((line, n) => `${String(n + 1).padStart(6)}→${line}`).join("\n");
    const file = { filePath: file_path, content: lines.join("\n"), numLines: lines.length };
    return { name: "Read", input: { file_path }, content, toolUseResult: { type: "text", file } };
  }
  if (roll < 0.55) {
    const edit = { old_string: say.code(5).join("\n"), new_string: say.code(9).join("\n") };
    const toolUseResult = { filePath: file_path, ...edit, originalFile: say.code(120).join("\n") };
    return {
      name: "Edit",
      input: { file_path, ...edit },
      content: `The file ${file_path} has been updated.`,
      toolUseResult,
    };
  }
  const content = say.output();
  const input = { command: `npm test -- ${say.path()} 2>&1 | tail -40`, description: say.prose(4) };
  return { name: "Bash", input, content, toolUseResult: { stdout: content, stderr: "", interrupted: false } };
}

/** Endless, one turn at a time. */
export function* claudeTurns(stage: Stage): Generator<object[]> {
  const { dice, say, sessionId, cwd, branch } = stage;
  let uuid: string | null = null;
  let records: object[] = [];
  let tokens = 20_000;
  const write = (type: string, fields: object): void => {
    const place = {
      parentUuid: uuid,
      isSidechain: false,
      userType: "external",
      cwd,
      sessionId,
      version: "2.1.143",
    };
    uuid = say.uuid();
    records.push({ ...place, gitBranch: branch, type, ...fields, uuid, timestamp: stage.time() });
  };
  const user = (content: unknown, fields: object = {}): void =>
    write("user", { message: { role: "user", content }, ...fields });
  const reply = (blocks: object[], stop_reason: string): void => {
    const usage = {
      input_tokens: 6,
      cache_creation_input_tokens: 1200,
      cache_read_input_tokens: tokens,
      output_tokens: dice.between(20, 900),
      service_tier: "standard",
    };
    const message = {
      model: "claude-opus-4-6",
      id: `msg_${say.hex(24)}`,
      type: "message",
      role: "assistant",
      stop_reason,
      usage,
    };
    const requestId = `req_${say.hex(24)}`;
    for (const block of blocks) write("assistant", { message: { ...message, content: [block] }, requestId });
    tokens += 1200;
  };

  for (;;) {
    records = [];
    user(say.prose(28));
    for (let steps = dice.between(1, 18); steps > 0; steps--) {
      if (tokens > 165_000) {
        write("system", {
          subtype: "compact_boundary",
          compactMetadata: { trigger: "auto", preTokens: tokens },
        });
        user(say.prose(900), { isCompactSummary: true });
        tokens = 20_000;
      }
      const id = `toolu_${say.hex(24)}`;
      const { name, input, content, toolUseResult } = callOf(stage);
      const thinking = dice.chance(0.3)
        ? [{ type: "thinking", thinking: say.prose(30), signature: say.opaque(600) }]
        : [];
      const text = dice.chance(0.4) ? [{ type: "text", text: say.prose(12) }] : [];
      reply([...thinking, ...text, { type: "tool_use", id, name, input }], "tool_use");
      write("progress", { data: { type: "hook_progress", hookEvent: "PostToolUse" }, toolUseID: id });
      user([{ type: "tool_result", tool_use_id: id, content, is_error: dice.chance(0.04) }], {
        toolUseResult,
      });
    }
    reply([{ type: "text", text: say.prose(70) }], "end_turn");
    yield records;
  }
}
