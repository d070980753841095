// Starts the wasm module. Trunk puts the hashed file names on this script's element.
const { js, wasm } = document.getElementById("boot").dataset;
const loading = document.getElementById("loading");
try {
  const { default: start } = await import(js);
  await start({ module_or_path: wasm });
  loading.remove();
  // Without it, as over plain HTTP or in a private window, the page only needs the network.
  navigator.serviceWorker?.register("./offline.js").catch(() => {});
} catch (error) {
  loading.textContent = `gfxlens could not start: ${error}. The link is intact, so try reloading.`;
}
