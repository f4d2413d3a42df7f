// Stands in for web/static/transport.js: the requests go to a worker, and there is no server.
import { WORDS } from "./build.js";
import { STORAGE_NAME } from "./storage.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const otherTabs = new BroadcastChannel(STORAGE_NAME);
const changes = new EventTarget();
const waiting = new Map();
const bar = document.querySelector("progress.loading");
let lastId = 0;
let isStarting = true;

// `storage` is kept, low or blocked. `update` restarts with a new version, once one is ready.
export const home = { hasServer: false, storage: "kept", worksOffline: false, update: null };

function note(news) {
  Object.assign(home, news);
  dispatchEvent(new Event("settings"));
}

// It waits for the first load, which it would otherwise compete with.
async function keepOffline() {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  navigator.serviceWorker.ready.then(() => note({ worksOffline: true }));
  const update = () => new Promise((resolve) => {
    navigator.serviceWorker.onmessage = () => resolve("other tabs");
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting ? registration.waiting.postMessage("take over") : location.reload();
  });
  const offer = () => registration.waiting && registration.active && note({ update });
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = follow;
  follow();
  offer();
  // An installed app may stay open for weeks.
  addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

worker.onmessage = ({ data }) => {
  if (data.progress !== undefined) {
    Object.assign(bar, { value: data.progress, hidden: data.progress >= 1 && !isStarting });
  } else if (data.storage) {
    note({ storage: data.storage });
  } else if (data.isLoaded) {
    // Browsers allow it only over HTTPS, and not in every private window.
    keepOffline().catch(() => {});
  } else if (data.id) {
    waiting.get(data.id)(data);
    waiting.delete(data.id);
  }
};
const failing = new Promise((resolve) => {
  worker.onerror = ({ message }) => resolve(message ?? "worker.js");
  worker.addEventListener("message", ({ data }) => data.failure && resolve(data.failure));
}).then((cause) => ({ fault: "unstarted", cause }));
otherTabs.onmessage = () => changes.dispatchEvent(new Event("change"));

async function ask(address, { method = "GET", body = "" }) {
  const id = ++lastId;
  const bytes = new Uint8Array(await new Blob([body]).arrayBuffer());
  const answering = new Promise((resolve) => waiting.set(id, resolve));
  worker.postMessage({ id, method, address: address.replace(/^\/?api\/v1/, ""), body: bytes }, [bytes.buffer]);
  const answer = await Promise.race([answering, failing]);
  if (isStarting) [isStarting, bar.hidden] = [false, true];
  if (answer.hasChanged && method !== "GET") {
    changes.dispatchEvent(new Event("change"));
    otherTabs.postMessage(null);
    keepForGood();
  }
  return answer;
}

// Otherwise a browser that is short of room may clear the site's storage.
let keepForGood = () => {
  keepForGood = () => {};
  navigator.storage?.persist?.().catch(() => {});
};

function responseOf(address, { status, bytes, type, fault, cause }) {
  if (!fault) return new Response(status === 204 ? null : bytes, { status, headers: { "Content-Type": type } });
  const words = WORDS[new URL(address, location).searchParams.get("lang")] ?? WORDS.en;
  if (fault === "broken") console.error(cause);
  const error = words[`site.${fault}`].replace("{cause}", () => cause.trim().split("\n").at(-1));
  return Response.json({ error }, { status: fault === "unsaved" ? 507 : 500 });
}

export const send = async (address, options = {}) => responseOf(address, await ask(address, options));

// As much of an EventSource as pushed.js uses.
export function listen(address) {
  const source = Object.assign(new EventTarget(), { close: () => stop.abort() });
  const stop = new AbortController();
  stop.signal.onabort = () => clearInterval(beating);
  const beating = setInterval(() => source.dispatchEvent(new MessageEvent("beat", { data: Date.now() / 1000 })), 10000);
  async function look() {
    const response = await send(address.replace("/events", ""));
    const data = await response.text();
    if (stop.signal.aborted) return;
    if (response.ok) return source.onmessage({ data });
    source.readyState = EventSource.CLOSED;
    source.onerror();
  }
  changes.addEventListener("change", look, { signal: stop.signal });
  look();
  return source;
}

addEventListener("click", async (event) => {
  const address = event.target.closest("a[download][href^='api/']")?.getAttribute("href");
  if (!address) return;
  event.preventDefault();
  const answer = await ask(address, {});
  const response = responseOf(address, answer);
  if (!response.ok) return alert((await response.json()).error);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: answer.fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});
