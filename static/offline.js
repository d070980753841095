// The service worker, which keeps the last release that loaded whole for use without a network.
//
// The network always comes first, so a new release shows at the next visit. The page names its own
// files, so this script is the same in every release.

const PAGE = self.registration.scope;
// Several sites can share an origin.
const CACHE = `gfxlens ${PAGE}`;
// A network that takes longer than this to answer is as good as none.
const PATIENCE_MILLISECONDS = 4000;

self.addEventListener("install", (event) => {
  event.waitUntil(keepRelease().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !url.startsWith(PAGE)) return;
  const isPage = url === PAGE || url === `${PAGE}index.html`;
  event.respondWith(answer(request, isPage ? PAGE : url));
  // Offline, the kept release stays.
  if (isPage) event.waitUntil(keepRelease().catch(() => {}));
});

/** A file with a hash in its name never changes. */
function isHashed(url) {
  return /-[0-9a-f]{8,}[^/]*$/.test(url);
}

async function answer(request, url) {
  const kept = await caches.match(url, { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (isHashed(url)) return kept;
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const fresh = await Promise.race([fetch(url, { cache: "no-cache" }).catch(() => {}), patience]);
  // A navigation refuses a response that was redirected.
  return fresh?.ok && !fresh.redirected ? fresh : kept;
}

async function download(url) {
  const response = await fetch(url, { cache: isHashed(url) ? "force-cache" : "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new Response(await response.blob(), { headers: response.headers });
}

/** Stores the page and every file that it names, and only then drops the release before. */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  const page = await download(PAGE);
  const names = (await page.clone().text()).matchAll(/="(\.\/[^"]+)"/g);
  const urls = new Set(Array.from(names, ([, name]) => new URL(name, PAGE).href));
  const fetchIfNew = async (url) => (isHashed(url) && (await cache.match(url)) ? [] : [[url, await download(url)]]);
  const files = (await Promise.all(Array.from(urls, fetchIfNew))).flat();
  for (const [url, response] of [...files, [PAGE, page]]) await cache.put(url, response);
  for (const request of await cache.keys()) {
    if (request.url !== PAGE && !urls.has(request.url)) await cache.delete(request);
  }
}
