// What the page's module has JavaScript do for it: start its two workers, and wait.

let isKeeping = false;

/** Starts the service worker, which downloads the rest of the site. */
export function keepForOffline() {
  if (isKeeping) return;
  isKeeping = true;
  const name = location.pathname.split("/").at(-1);
  const worker = name ? `./offline.js?page=${encodeURIComponent(name)}` : "./offline.js";
  // Without it, as over plain HTTP or in a private window, the page only needs the network.
  navigator.serviceWorker?.register(worker).catch(() => {});
}

export function afterFirstDecode() {
  requestAnimationFrame(() => setTimeout(keepForOffline));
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
  worker.postMessage({ job: job.slice(), bytes }, [bytes.buffer]);
  stop.onabort = () => worker.terminate();
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("its worker did not start"));
    worker.onmessage = ({ data: answer }) => {
      if (typeof answer === "string") return reject(new Error(answer));
      if (!idleWorker && size + answer.length <= MAX_REUSED_BYTES) [idleWorker, stop.onabort] = [worker, null];
      resolve(answer);
    };
  });
}
