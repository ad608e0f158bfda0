import { prepare } from "./launch/prepare.mjs";

await prepare();
