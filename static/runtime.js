// Loads the wasm module, in the page and in its worker, and does for it what Rust cannot.
//
// A release's module comes in two parts. The core shows the first decode. The extension is fetched
// soon after. The page awaits it, but a call that cannot, such as a script's, blocks until it is there.

/** The addresses of the module's `js` glue and its `extension`, which a development build lacks. */
let files;
let core;
/** The compiled `core` and `extension`, which a worker gets too. */
const compiled = {};
let extensionLoading;
let isExtended = false;

/** What to do on the module's two kinds of news. */
export const listeners = { firstDecode() {}, crash() {} };

/** Starts the module, and gives its exports. `modules` are those that are compiled already. */
export async function start(addresses, modules = {}) {
  files = addresses;
  const [glue, module] = await Promise.all([import(files.js), modules.core ?? compile(files.wasm)]);
  compiled.core = module;
  core = await glue.default({ module_or_path: module });
  if (modules.extension) extend(modules.extension);
  return glue;
}

async function compile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  // Compiling during the download needs the right type, which not every host gives.
  const canStream = response.headers.get("content-type") === "application/wasm";
  return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

function extend(module) {
  if (isExtended) return;
  new WebAssembly.Instance(module, { core });
  compiled.extension = module;
  isExtended = true;
}

export function hasExtension() {
  return isExtended || !files.extension;
}

export async function loadExtension() {
  if (hasExtension()) return;
  extensionLoading ??= compile(files.extension).finally(() => (extensionLoading = undefined));
  extend(await extensionLoading);
}

export function loadExtensionNow() {
  if (hasExtension()) return;
  const request = new XMLHttpRequest();
  request.open("GET", files.extension, false);
  // A request that waits can only give text. This character set keeps each byte in a character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
    if (request.status !== 200) throw new Error(`status ${request.status}`);
    const text = request.responseText;
    extend(new WebAssembly.Module(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))));
  } catch (error) {
    // The module is in the middle of something, and cannot be trusted after an exception.
    crash(`a part of it could not be downloaded (${error.message})`);
    throw error;
  }
}

export function afterFirstDecode() {
  listeners.firstDecode();
}

export function crash(cause) {
  listeners.crash(cause);
}

/** Unlike a timer, a message is not delayed, even in a hidden tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A worker never gives memory back, so one that handled more than this is not kept. */
const MAX_REUSED_BYTES = 16 << 20;
let idleWorker;

/** `job` is a view of the module's memory, which lasts only as long as this call. The worker takes `bytes` over. */
export function runInWorker(job, bytes, stop) {
  const worker = idleWorker ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  idleWorker = undefined;
  const size = bytes.length;
  worker.postMessage({ files, compiled, job: job.slice(), bytes }, [bytes.buffer]);
  stop.onabort = () => worker.terminate();
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("its worker did not start"));
    worker.onmessage = ({ data: { answer, cause } }) => {
      if (!answer) return reject(new Error(cause));
      if (!idleWorker && size + answer.length <= MAX_REUSED_BYTES) [idleWorker, stop.onabort] = [worker, null];
      resolve(answer);
    };
  });
}
