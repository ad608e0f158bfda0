import { z } from "zod";
import type { Endpoint } from "./endpoint";
import { ask } from "./request";

const MAX_TOKENS = 1000;

const answerSchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1),
});

/** The model's reply, without the reasoning that some put before it. */
export async function chat(
  endpoint: Endpoint,
  system: string,
  user: string,
  timeoutMs: number,
): Promise<string> {
  const messages = [
    { role: "system", content: system },
    { role: "user", content: user },
  ];
  const send = (cap: string): Promise<z.infer<typeof answerSchema>> =>
    ask(endpoint, { messages, stream: false, [cap]: MAX_TOKENS }, answerSchema, timeoutMs);
  // OpenAI's reasoning models refuse the older name, and name the newer one.
  const { choices } = await send("max_tokens").catch((error: unknown) =>
    String(Object(error).detail).includes("max_completion_tokens")
      ? send("max_completion_tokens")
      : Promise.reject(error),
  );
  const reply = (choices[0]?.message.content ?? "").split("</think>").at(-1)?.trim() ?? "";
  return reply.startsWith("<think>") ? "" : reply;
}
