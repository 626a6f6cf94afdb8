// A service worker that keeps one whole build of the site, and serves it without the network.

/** @type {{ version: string, files: string[] }} Filled in by the build. */
const BUILD = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other copies of the site may share the origin, and with it the caches.
const PREFIX = `pushpack ${scope} `;
const CACHE = PREFIX + BUILD.version;

/**
 * Browsers refuse a page from a response that was redirected, as that of `edit.html` is on hosts
 * that drop the extension. So only the content is kept.
 * @param {string} file
 */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} is missing (HTTP ${response.status})`);
  return { file, content: new Response(await response.blob(), { headers: response.headers }) };
}

async function store() {
  const downloads = await Promise.all(BUILD.files.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(downloads.map(({ file, content }) => cache.put(file, content)));
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length);
  const file = path.replace(/^index(\.html)?$/, "");
  const stored = (await cache.match(scope + file)) ?? (await cache.match(`${scope}${file}.html`));
  if (stored) return stored;
  try {
    return await fetch(request);
  } catch (error) {
    // A code as the last part of the path.
    const page = request.mode === "navigate" && !path.includes("/") && (await cache.match(scope));
    if (page) return page;
    throw error;
  }
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(scope)) event.respondWith(answer(request));
});
