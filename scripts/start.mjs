import { prepare } from "./launch/prepare.mjs";
import { serve } from "./launch/serve.mjs";

prepare();
await serve(process.argv.slice(2));
