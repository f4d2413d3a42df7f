// Keeps one whole version of the site, and serves from it. The build puts VERSION and FILES above.
const PREFIX = `tingpai ${registration.scope} `;
const CACHE = PREFIX + VERSION;

// Each file must match its checksum, so a broken line or a half-changed host installs nothing.
async function install() {
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]) => {
    // All but the files at the top have their checksum in their address.
    const isFixed = path.includes("/") && path !== "./";
    const held = isFixed && (await caches.match(path));
    const response = held || (await fetch(path, { integrity, cache: isFixed ? "default" : "reload" }).catch(() => fetch(path, { integrity, cache: "reload" })));
    await cache.put(path, response);
  };
  const outcomes = await Promise.allSettled(Object.entries(FILES).map(keep));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (!failure) return;
  await caches.delete(CACHE);
  throw failure.reason;
}

async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

// A new version waits until no tab of the old one is open, or the only one asks for it.
async function takeOver(asker) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const others = tabs.filter((tab) => tab.url.startsWith(registration.scope) && tab.id !== asker.id);
  return others.length ? asker.postMessage("other tabs") : skipWaiting();
}

async function serve(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => clients.claim())));
addEventListener("message", (event) => event.waitUntil(takeOver(event.source)));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(serve(event.request)));
