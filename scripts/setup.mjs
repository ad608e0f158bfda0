import { CLIENT, prepare } from "./launch/prepare.mjs";

// All that an editor, the linter and the type checker need.
await prepare([CLIENT]);
