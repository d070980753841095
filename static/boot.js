// Starts the page. The build puts the hashed file names on this script's element.
import { showFailure } from "./failure.js";
import { listeners, loadExtension, start } from "./runtime.js";

/** How long an empty page waits for a first decode before it fetches the rest of itself. */
const IDLE_MILLISECONDS = 3000;

let isCompleting = false;
function fetchTheRest() {
  if (isCompleting) return;
  isCompleting = true;
  // It is asked for again when it is needed.
  loadExtension().catch(() => {});
  const name = location.pathname.split("/").at(-1);
  const worker = name ? `./offline.js?page=${encodeURIComponent(name)}` : "./offline.js";
  // Without it, as over plain HTTP or in a private window, the page only needs the network.
  navigator.serviceWorker?.register(worker).catch(() => {});
}

listeners.firstDecode = () => requestAnimationFrame(() => setTimeout(fetchTheRest));
listeners.crash = (cause) => showFailure("gfxlens has stopped", cause);
// Running out of memory or of stack is no panic.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, ({ error, reason }) => {
    const cause = error ?? reason;
    if (cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError) listeners.crash(String(cause));
  });
}

try {
  const module = await start({ ...document.getElementById("boot").dataset });
  module.showPage();
  document.getElementById("loading").remove();
  setTimeout(fetchTheRest, IDLE_MILLISECONDS);
} catch (error) {
  showFailure("gfxlens could not start", String(error));
}
