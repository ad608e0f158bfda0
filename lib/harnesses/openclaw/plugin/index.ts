import { PLUGIN_ID } from "../names";
import type { Host, Sdk } from "./host";
import { register } from "./register";

const COMPACTION_WITHIN_MS = 600_000;

/** Loaded when first needed, so that a version without one of them loses only that feature. */
const sdk: Sdk = {
  async appendMessage(target, message) {
    const transcripts = await import("openclaw/plugin-sdk/session-transcript-runtime");
    return transcripts.appendSessionTranscriptMessageByIdentity({ ...target, message });
  },
  async callGateway(method, params) {
    const { callGatewayFromCli } = await import("openclaw/plugin-sdk/gateway-runtime");
    const options = { json: true, timeout: String(COMPACTION_WITHIN_MS) };
    return callGatewayFromCli(method, options, params, { progress: false });
  },
};

export default {
  id: PLUGIN_ID,
  name: "Watchbill",
  register: (host: Host): void => register(host, sdk, WATCHBILL_TOOLS),
};
