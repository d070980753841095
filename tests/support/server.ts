import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { brotliCompressSync } from "node:zlib";

const SUB_PATH = "/some/sub-path/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** Changes what is served for a file, as a new release would. */
  replace: (name: string, change: (text: string) => string) => void;
  /** Gives requests to `answer` first, which returns whether it took them. Names are within the site. */
  intercept: (answer: (name: string, response: ServerResponse) => boolean) => void;
  /** What has been sent, by file. */
  served: Map<string, Buffer>;
  close: () => void;
}

/** Serves the built site on loopback, under a sub-path, as the plainest static host would, or one with brotli. */
export async function serveSite({ compresses = false } = {}): Promise<Site> {
  const folder = resolve(process.env.GFXLENS_DIST || join(import.meta.dirname, "../../dist"));
  if (!existsSync(join(folder, "index.html"))) {
    throw new Error(`There is no site in ${folder}. Run \`cargo xtask dist\`, or set GFXLENS_DIST.`);
  }
  const files = new Map([[SUB_PATH, join(folder, "index.html")]]);
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    files.set(SUB_PATH + name.replaceAll("\\", "/"), join(folder, name));
  }

  const replaced = new Map<string, string>();
  const served = new Map<string, Buffer>();
  const compressed = new Map<string, Buffer>();
  for (const file of compresses ? new Set(files.values()) : []) compressed.set(file, brotliCompressSync(readFileSync(file)));
  let isIntercepted: Parameters<Site["intercept"]>[0] = () => false;
  const server = createServer((request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    if (isIntercepted(path.slice(SUB_PATH.length), response)) return;
    const file = files.get(path);
    const type = TYPES[extname(file ?? "")];
    if (file && type && compresses) {
      response.writeHead(200, { "content-type": type, "content-encoding": "br" }).end(compressed.get(file));
    } else if (file && type) {
      served.set(file, Buffer.from(replaced.get(file) ?? readFileSync(file)));
      response.writeHead(200, { "content-type": type }).end(served.get(file));
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}${SUB_PATH}`,
    replace: (name, change) => replaced.set(join(folder, name), change(readFileSync(join(folder, name), "utf8"))),
    intercept: (answer) => (isIntercepted = answer),
    served,
    close: () => server.close().closeAllConnections(),
  };
}
