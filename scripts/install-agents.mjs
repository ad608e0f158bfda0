import { installAgents } from "./launch/agents.mjs";
import { openclawNode } from "./launch/openclaw-node.mjs";

// `npm run test:harness` does the same. Apart from it, the download can run beside the build.
installAgents();
openclawNode();
