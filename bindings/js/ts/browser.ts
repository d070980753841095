// The entry for browsers and bundlers. The import finishes when the module has been fetched.

import init from "../wasm/gfxlens.js";

await init();

export * from "./api.js";
