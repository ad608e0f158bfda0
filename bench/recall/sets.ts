import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { PACKAGE_ROOT } from "@/lib/core/package-root";

export interface Turn {
  label: string;
  sessionId: string;
  prompt: string;
  response: string;
  /** Without one, it is stored at the present time. */
  at?: Date;
}

export interface RecallSet {
  name: string;
  turns: Turn[];
  questions: { query: string; evidence: string[] }[];
}

const locomoSchema = z.array(
  z.object({
    sample_id: z.string(),
    conversation: z.record(z.string(), z.unknown()),
    qa: z.array(z.object({ question: z.string(), evidence: z.array(z.string()), category: z.number() })),
  }),
);
const sessionSchema = z.array(
  z.object({
    speaker: z.string(),
    dia_id: z.string(),
    text: z.string(),
    blip_caption: z.string().optional(),
  }),
);

export function locomoSets(shared: string): RecallSet[] {
  const samples = locomoSchema.parse(
    JSON.parse(readFileSync(join(shared, "recall", "locomo-three.json"), "utf8")),
  );
  return samples.map(({ sample_id: name, conversation, qa }) => {
    const turns = Object.keys(conversation)
      .filter((key) => /^session_\d+$/.test(key))
      .flatMap((key) =>
        sessionSchema.parse(conversation[key]).map(({ speaker, dia_id, text, blip_caption }) => ({
          label: dia_id,
          sessionId: `${name}-${key}`,
          prompt: `${conversation[`${key}_date_time`]} ${speaker}`,
          response: [text, blip_caption].filter(Boolean).join(" "),
        })),
      );
    const labels = new Set(turns.map(({ label }) => label));
    const questions = qa
      .filter(({ category }) => category <= 4)
      .map(({ question, evidence }) => ({
        query: question,
        evidence: evidence.filter((label) => labels.has(label)),
      }))
      .filter(({ evidence }) => evidence.length > 0);
    return { name, turns, questions };
  });
}

function linesOf(file: string): string[] {
  const text = readFileSync(join(PACKAGE_ROOT, "bench", "recall", file), "utf8");
  return text.split(/\r?\n/).filter((line) => line && !line.startsWith("# "));
}

export function codingSet(): RecallSet {
  const turns: Turn[] = [];
  let session = { id: "", day: "", turns: 0 };
  for (const line of linesOf("coding-memories.txt")) {
    if (line.startsWith("= ")) {
      const [, id = "", day = ""] = line.split(" ");
      session = { id, day, turns: 0 };
      continue;
    }
    const [prompt = "", response = ""] = line.split(" => ");
    const number = ++session.turns;
    const at = new Date(`${session.day}T10:${10 + number}:00Z`);
    turns.push({ label: `${session.id}.${number}`, sessionId: session.id, prompt, response, at });
  }
  const questions = linesOf("coding-questions.txt").map((line) => {
    const [query = "", evidence = ""] = line.split(" => ");
    return { query, evidence: evidence.split(" ") };
  });
  return { name: "coding", turns, questions };
}
