import type { Session } from "./driver";
import type { Model, ModelRequest, Step } from "./model";
import type { Json } from "./program";

/** A session together with the model behind it. */
export function agentOf(session: Session, model: Model) {
  /** One turn, in which the model gives these replies. Returns the requests that the model received. */
  const turn = (prompt: string, ...steps: Step[]): Promise<ModelRequest[]> =>
    model.play(session.id, steps, () => session.prompt(prompt));

  return {
    get id(): string {
      return session.id;
    },
    turn,
    /** Nobody types: `cause` has to make the agent ask for these replies. Returns at the last, while its turn ends. */
    roused: (cause: () => Promise<unknown>, ...steps: Step[]): Promise<ModelRequest[]> =>
      model.play(session.id, steps, async () => {
        await cause();
        await model.played(session.id);
      }),
    /** All that the model has received from this session. */
    requests: (): ModelRequest[] =>
      model.requests.filter(({ sessionId, kind }) => sessionId === session.id && kind !== "aside"),
    terminal: session.terminal,
    /** A turn with one reply. Returns what the model was given for it. */
    ask: async (prompt: string, say = "Done."): Promise<ModelRequest> => (await turn(prompt, { say }))[0]!,
    /** A turn in which the agent calls one of Watchbill's tools. Returns the result that the model was given. */
    async call(tool: string, input: object = {}): Promise<Json> {
      const [, { toolResult }] = (await turn("Go on.", { tool, input }, { say: "Done." })) as Json;
      if (!toolResult?.startsWith("{")) throw new Error(`${tool} gave the model no JSON: ${toolResult}`);
      return JSON.parse(toolResult);
    },
    async compact(): Promise<void> {
      const requests = await model.play(session.id, [], session.compact);
      if (!requests.some(({ kind }) => kind === "summary")) throw new Error("No summary was asked for.");
    },
    clear: session.clear,
    approve: session.approve,
    close: session.close,
  };
}

export type Agent = ReturnType<typeof agentOf>;
