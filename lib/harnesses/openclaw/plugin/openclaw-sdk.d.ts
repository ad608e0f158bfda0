// OpenClaw supplies these modules to the plugins that it loads.

declare module "openclaw/plugin-sdk/session-transcript-runtime" {
  export function appendSessionTranscriptMessageByIdentity(params: object): Promise<unknown>;
}

declare module "openclaw/plugin-sdk/gateway-runtime" {
  export function callGatewayFromCli<T>(
    method: string,
    options: { json: boolean; timeout: string },
    params: object,
    extra: { progress: boolean },
  ): Promise<T>;
}

/** Filled in by the build, since OpenClaw wants a plugin's tools named before it loads it. */
declare const WATCHBILL_TOOLS: import("./tools").ListedTool[];
