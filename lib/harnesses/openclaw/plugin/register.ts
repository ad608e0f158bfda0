import type { Server } from "node:net";
import { PLUGIN_ID, TOOL_PREFIX } from "../names";
import { conversationOf, inOrder } from "./conversation";
import { audienceOf, type Gateway, gatewayOf, hasTools, sessionOf, warn } from "./gateway";
import { HOOK_WITHIN_MS } from "./hook";
import type { HookContext, Host, Sdk } from "./host";
import {
  afterCompaction,
  afterTool,
  beforeCompaction,
  beginTurn,
  endSession,
  endTurn,
  type Moment,
} from "./moments";
import { takeOrders } from "./orders";
import { type ListedTool, toolsOf } from "./tools";

/** Never rejects: OpenClaw withholds a tool's result if the code that amends it fails. */
async function at<T>(
  gateway: Gateway,
  context: HookContext,
  work: (moment: Moment) => Promise<T>,
): Promise<T | undefined> {
  try {
    const session = sessionOf(gateway, context);
    // Only the store says whose a sub-agent is, so it is left to the collector.
    if (!session || audienceOf(session) === "subagent") return undefined;
    const conversation = conversationOf(session);
    return await inOrder(conversation, () => work({ gateway, session, conversation }));
  } catch (error) {
    return void warn(gateway, "follow a session", error);
  }
}

function followSessions(gateway: Gateway): void {
  const { host } = gateway;
  host.on(
    "before_prompt_build",
    async (event, context) => {
      const prependContext = await at(gateway, context, (moment) =>
        beginTurn(moment, event, context.trigger),
      );
      return prependContext ? { prependContext } : undefined;
    },
    // The last turn's end, a start and the prompt. What the hook has printed counts as delivered, so it is waited for.
    { timeoutMs: 3 * HOOK_WITHIN_MS },
  );
  host.registerAgentToolResultMiddleware(
    async ({ result }, context) => {
      const text = await at(gateway, context, afterTool);
      return text
        ? { result: { ...result, content: [...result.content, { type: "text", text }] } }
        : undefined;
    },
    { runtimes: ["openclaw"] },
  );
  host.on("model_call_started", ({ sessionId, contextTokenBudget }) => {
    if (sessionId) conversationOf({ sessionId }).window = contextTokenBudget;
  });
  host.on("agent_end", (event, context) => at(gateway, context, (moment) => endTurn(moment, event)));
  host.on("before_compaction", (_, context) => at(gateway, context, beforeCompaction));
  host.on("after_compaction", (event, context) =>
    at(gateway, context, (moment) => afterCompaction(moment, event)),
  );
  host.on("session_end", (event, context) => at(gateway, context, (moment) => endSession(moment, event)));
}

export function register(host: Host, sdk: Sdk, listed: readonly ListedTool[]): void {
  if (!host.pluginConfig?.script) {
    host.logger.warn(
      "Watchbill's plugin has no settings, and does nothing. Run `watchbill connect openclaw`.",
    );
    return;
  }
  const gateway = gatewayOf(host, sdk);
  followSessions(gateway);
  host.registerTool(
    (context) => {
      const session = sessionOf(gateway, context);
      return session && hasTools(gateway, session) ? toolsOf(gateway, session, listed) : [];
    },
    { names: listed.map(({ name }) => TOOL_PREFIX + name) },
  );

  let orders: Server | undefined;
  host.registerService({
    id: PLUGIN_ID,
    async start() {
      orders = await takeOrders(gateway).catch(
        (error: unknown) => void warn(gateway, "listen for wakes", error),
      );
    },
    stop: () => void orders?.close(),
  });
}
