import { prepare } from "./launch/prepare.mjs";
import { serve } from "./launch/serve.mjs";

await prepare();
await serve(process.argv.slice(2), "demo");
