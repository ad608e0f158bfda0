import { prepare } from "./launch/prepare.mjs";

await prepare(undefined, !process.argv.includes("--no-driver"));
