import { CLIENT, COMMAND, prepare } from "./launch/prepare.mjs";
import { serve } from "./launch/serve.mjs";

await prepare([CLIENT, COMMAND]);
await serve(["--dev", ...process.argv.slice(2)]);
