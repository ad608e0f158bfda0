import { closeSync, openSync, writeSync } from "node:fs";

/** Seeded, so that each run measures the same bytes. */
class Source {
  private seed = 1;
  private clock = Date.UTC(2026, 0, 1);

  below(limit: number): number {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return this.seed % limit;
  }

  id(): string {
    return Array.from({ length: 4 }, () =>
      this.below(2 ** 30)
        .toString(16)
        .padStart(8, "0"),
    ).join("-");
  }

  time(): string {
    this.clock += this.below(4000);
    return new Date(this.clock).toISOString();
  }

  word(): string {
    return WORDS[this.below(WORDS.length)] ?? "";
  }

  prose(words: number): string {
    return (
      Array.from({ length: words }, () => this.word()).join(" ") + (this.below(5) === 0 ? " → done." : ".")
    );
  }

  path(): string {
    return `${CWD}/lib/${this.word()}/${this.word()}.ts`;
  }

  /** Most output is short, and a little of it is very long. */
  output(): string {
    const lines = this.below(100) === 0 ? 1500 : this.below(6) === 0 ? 150 : 1 + this.below(20);
    const line = (): string =>
      `\tconst ${this.word()} = await ${this.word()}("${this.word()}", ${this.below(999)});`;
    return Array.from({ length: lines }, line).join("\n");
  }
}

const CWD = "/home/dev/project";
const WORDS =
  "the retry queue worker invoice parser cache token schema branch fetch limit export render session and with for".split(
    " ",
  );

function* claudeRecords(source: Source): Generator<object> {
  const sessionId = source.id();
  let parentUuid: string | null = null;
  const record = (type: string, fields: object): object => {
    const place = {
      parentUuid,
      isSidechain: false,
      userType: "external",
      cwd: CWD,
      sessionId,
      version: "2.1.143",
    };
    parentUuid = source.id();
    return { ...place, gitBranch: "main", type, ...fields, uuid: parentUuid, timestamp: source.time() };
  };
  const user = (content: unknown, fields: object = {}): object =>
    record("user", { message: { role: "user", content }, ...fields });

  for (let step = 0, tokens = 20_000; ; step++, tokens += 1200) {
    if (step % 12 === 0) yield user(source.prose(30));
    if (tokens > 165_000) {
      yield record("system", {
        subtype: "compact_boundary",
        compactMetadata: { trigger: "auto", preTokens: tokens },
      });
      yield user(source.prose(1200), { isCompactSummary: true });
      tokens = 20_000;
    }
    const usage = {
      input_tokens: 6,
      cache_creation_input_tokens: 1200,
      cache_read_input_tokens: tokens,
      output_tokens: 300,
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 1200 },
      service_tier: "standard",
    };
    const message = { id: `msg_${source.id()}`, role: "assistant", model: "claude-opus-4-6", usage };
    const assistant = (block: object): object =>
      record("assistant", { message: { ...message, content: [block] } });
    yield assistant(
      step % 2 === 0
        ? { type: "text", text: source.prose(40) }
        : { type: "thinking", thinking: source.prose(80), signature: source.id().repeat(20) },
    );
    const id = `toolu_${source.id()}`;
    const call = [
      { name: "Read", input: { file_path: source.path() } },
      {
        name: "Edit",
        input: { file_path: source.path(), old_string: source.prose(30), new_string: source.prose(40) },
      },
      {
        name: "Bash",
        input: { command: `npm test -- ${source.word()} 2>&1 | tail -20`, description: source.prose(4) },
      },
    ][source.below(3)];
    yield assistant({ type: "tool_use", id, ...call });
    yield record("progress", { data: { type: "hook_progress", hookEvent: "PostToolUse" }, toolUseID: id });
    const content = source.output();
    const result = { type: "tool_result", tool_use_id: id, content, is_error: source.below(25) === 0 };
    yield user([result], { toolUseResult: { stdout: content, stderr: "", interrupted: false } });
  }
}

function* codexRecords(source: Source): Generator<object> {
  const record = (type: string, payload: object): object => ({ timestamp: source.time(), type, payload });
  yield record("session_meta", { id: source.id(), cwd: CWD, cli_version: "0.120.0", source: "cli" });
  for (let step = 0, tokens = 20_000, total = 0; ; step++, tokens += 1200, total += tokens) {
    if (step % 12 === 0) {
      const text = source.prose(30);
      yield record("event_msg", { type: "task_started", turn_id: source.id() });
      yield record("turn_context", { cwd: CWD, model: "gpt-5.4", user_instructions: source.prose(300) });
      yield record("response_item", {
        type: "message",
        role: "user",
        content: [{ type: "input_text", text }],
      });
      yield record("event_msg", { type: "user_message", message: text, images: [] });
    }
    if (tokens > 244_000) {
      yield record("compacted", { message: source.prose(1200) });
      tokens = 20_000;
    }
    if (step % 3 === 0) {
      const text = source.prose(40);
      yield record("response_item", {
        type: "reasoning",
        summary: [],
        encrypted_content: source.id().repeat(40),
      });
      yield record("event_msg", { type: "agent_message", message: text });
      yield record("response_item", {
        type: "message",
        role: "assistant",
        content: [{ type: "output_text", text }],
      });
    }
    const call_id = `call_${source.id()}`;
    const cmd = step % 2 === 0 ? `sed -n '1,220p' ${source.path()}` : `rg -n ${source.word()} lib`;
    const exit_code = source.below(25) === 0 ? 1 : 0;
    const output = source.output();
    const header = `Chunk ID: 8c7cc0\nWall time: 0.1 seconds\nProcess exited with code ${exit_code}\nOutput:\n`;
    yield record("response_item", {
      type: "function_call",
      name: "exec_command",
      arguments: JSON.stringify({ cmd, workdir: CWD }),
      call_id,
    });
    yield record("event_msg", {
      type: "exec_command_end",
      call_id,
      command: ["/bin/zsh", "-lc", cmd],
      aggregated_output: output,
      exit_code,
    });
    yield record("response_item", { type: "function_call_output", call_id, output: header + output });
    const last = {
      input_tokens: tokens,
      cached_input_tokens: tokens - 1200,
      output_tokens: 300,
      total_tokens: tokens + 300,
    };
    const info = {
      total_token_usage: { ...last, total_tokens: total },
      last_token_usage: last,
      model_context_window: 258_400,
    };
    yield record("event_msg", {
      type: "token_count",
      info,
      rate_limits: { primary: { used_percent: 13, window_minutes: 300 } },
    });
  }
}

const GENERATORS = { "claude-code": claudeRecords, codex: codexRecords };

/** Writes a transcript of at least `bytes`, and returns its number of records. */
export function generateTranscript(path: string, harness: keyof typeof GENERATORS, bytes: number): number {
  const file = openSync(path, "w");
  let written = 0;
  let records = 0;
  for (const record of GENERATORS[harness](new Source())) {
    written += writeSync(file, `${JSON.stringify(record)}\n`);
    records++;
    if (written >= bytes) break;
  }
  closeSync(file);
  return records;
}
