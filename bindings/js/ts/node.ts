// The entry for Node. It has no top-level await, so that `require` can load it too.

import { readFileSync } from "node:fs";
import { initSync } from "../wasm/gfxlens.js";

initSync({ module: readFileSync(new URL("../wasm/gfxlens_bg.wasm", import.meta.url)) });

export * from "./api.js";
