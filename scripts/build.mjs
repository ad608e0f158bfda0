import { prepare } from "./launch/prepare.mjs";

prepare();
