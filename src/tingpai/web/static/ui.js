// What every module needs: markup, settings, words, the API, and the address.
import { h } from "preact";
import { send } from "./transport.js";
import htm from "./vendor/htm.js";
import { useEffect, useRef, useState } from "./vendor/hooks.js";

export * from "./vendor/hooks.js";
export const html = htm.bind(h);
export const SEATS = ["E", "S", "W", "N"];
export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

function browserLanguage() {
  const tag = navigator.language.toLowerCase();
  if (!tag.startsWith("zh")) return "en";
  return /hant|tw|hk|mo/.test(tag) ? "zh-Hant" : "zh-Hans";
}

function storedSettings() {
  try {
    return JSON.parse(localStorage.getItem("tingpai")) ?? {};
  } catch {
    return {};
  }
}

export const settings = {
  lang: browserLanguage(),
  theme: "auto",
  corners: browserLanguage() === "en",
  coach: "ask",
  sound: true,
  pace: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450,
  ...storedSettings(),
};

export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem("tingpai", JSON.stringify(settings));
  } catch {
    // They still hold until the page is closed.
  }
  dispatchEvent(new Event("settings"));
}

// What this browser's keys open.
export const access = {};

export async function loadAccess() {
  Object.assign(access, await api("/access"));
}

let words = {};

// Each name that has a definition, with its key; and a pattern that finds the names in a sentence.
export const terms = {};

export async function loadWords() {
  words = await api("/words");
  const named = Object.keys(words).filter((key) => key.startsWith("named."));
  terms.keys = Object.fromEntries(named.map((key) => [key.slice("named.".length), words[key]]));
  const names = Object.keys(terms.keys).sort((a, b) => b.length - a.length).map((name) => name.replace(/[()[\].+?]/g, "\\$&"));
  terms.pattern = new RegExp(`(?<![A-Za-z])(${names.join("|")})(?![A-Za-z])`);
}

// As `say` in locales/phrases.py: "{count} tile<s>" loses its s after a 1.
export function t(key, values = {}) {
  return (words[key] ?? key)
    .replace(/(\{(\w+)\}[^{<]*)<s>/g, (_, lead, name) => lead + (values[name] === 1 ? "" : "s"))
    .replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const seatName = (seat) => t(`seat.${seat}`);
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
export const decimal = (points) => points.toFixed(1).replace("-", "−");

export function percent(share, digits = 0) {
  const step = 10 ** -digits;
  return share > 0 && 100 * share < step / 2 ? `<${step}%` : `${(100 * share).toFixed(digits)}%`;
}

export function apiAddress(path, query = {}) {
  const given = Object.entries({ lang: settings.lang, ...query }).filter(([, v]) => v != null && v !== "");
  return `api/v1${path}?${new URLSearchParams(given)}`;
}

export async function api(path, { query, body, method } = {}) {
  const isFile = body instanceof Blob;
  let response;
  try {
    response = await send(apiAddress(path, query), {
      method: method ?? (body ? "POST" : "GET"),
      headers: body && { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: body && !isFile ? JSON.stringify(body) : body,
    });
  } catch {
    throw new Error(words["web.offline"] ?? "The server does not answer. Run `tingpai serve`.");
  }
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw Object.assign(new Error(answer?.error ?? response.statusText), { status: response.status });
}

// The last answer stays up while the next is on its way, and a late one is dropped.
export function useAnswer(ask, inputs, delay = 0) {
  const [state, setState] = useState({ busy: true });
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      try {
        const data = await ask();
        if (wanted) setState({ data });
      } catch (error) {
        if (wanted) setState({ error: error.message });
      }
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [...inputs, settings.lang]);
  return state;
}

export function useEvent(name, listener) {
  const latest = useRef();
  latest.current = listener;
  useEffect(() => {
    const relay = (event) => latest.current(event);
    addEventListener(name, relay);
    return () => removeEventListener(name, relay);
  }, [name]);
}

// `keys` maps a key to what it does. Typing in a field is left alone.
export function useKeys(keys) {
  useEvent("keydown", (event) => {
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isTyping = event.target.closest?.("input, select, textarea");
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

// The parts stay percent-encoded, fit for a link or for the API.
export function currentRoute() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [page, ...parts] = path.split("/");
  return { page, parts, query: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "" && value !== false);
  return `#/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

// For changes too small to deserve a step of the Back button.
export function replaceRoute(path, query) {
  history.replaceState(null, "", link(path, query));
  dispatchEvent(new Event("hashchange"));
}
