// Runs the package's Python, compiled to WebAssembly, and answers the page's requests one by one.
import { FILES, LOCK, ROUTES } from "./build.js";
import { Folder } from "./folder.js";

const DATA_HOME = "/data";
const REST_DELAY = 1500;
const addressOf = (name) => new URL(`../${FILES[name].path}`, import.meta.url).href;
const plainFetch = fetch;

// The share that has come of some files. They are counted as they unpack, so a host may compress them.
function progressOf(...names) {
  const total = names.reduce((sum, name) => sum + FILES[name].size, 0);
  let received = 0;
  return async (name) => {
    const response = await plainFetch(addressOf(name));
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    // Only once it is whole, since Pyodide would wait for ever on a line that breaks.
    await response.clone().body.pipeTo(new WritableStream({
      write: (chunk) => postMessage({ progress: (received += chunk.length) / total }),
    }));
    return response;
  };
}

async function start() {
  const load = progressOf("wasm", "stdlib", "engine");
  const [wasm, stdlib, engine] = ["wasm", "stdlib", "engine"].map(load);
  // Pyodide fetches two of them itself. Not every host knows the type of the one.
  const typed = (response) => (response.headers.get("Content-Type") === "application/wasm" ? response : new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
  self.fetch = (address) => (String(address).endsWith(".wasm") ? wasm.then(typed) : stdlib);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import(addressOf("loader")), import(addressOf("glue")), wasm, stdlib, engine]);
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: new URL(".", addressOf("wasm")).href,
    lockFileContents: LOCK,
    env: { XDG_DATA_HOME: DATA_HOME },
  });
  const unpack = async (response) => python.unpackArchive(await (await response).arrayBuffer(), "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
  await unpack(engine);
  const root = `${DATA_HOME}/tingpai`;
  const desk = python.pyimport("tingpai.site.calls").Desk(root, python.toPy(ROUTES));
  const folder = new Folder(python.FS, root, (storage) => postMessage({ storage }));
  await folder.open();

  // A line that failed is tried again by the next request.
  const retried = (work) => {
    let working;
    return () => (working ??= work().catch((error) => {
      working = null;
      throw error;
    }));
  };
  const fetchRest = retried(async () => {
    const pack = await (await progressOf("rest")("rest").finally(() => postMessage({ progress: 1 }))).blob();
    postMessage({ isLoaded: true });
    return pack;
  });
  const installRest = retried(() => unpack(fetchRest()));
  // Unless it is asked for, it waits, so as not to slow the first answers.
  setTimeout(() => fetchRest().catch(() => {}), REST_DELAY);

  function reply({ method, address, body }) {
    const given = python.toPy(body);
    const found = desk.reply(method, address, given.tobytes());
    const [status, bytes, type, fileName] = found.toJs();
    [given, found].forEach((proxy) => proxy.destroy());
    return { status, bytes, type, fileName };
  }

  let turn = Promise.resolve();
  const inTurn = (work) => (turn = turn.catch(() => {}).then(work));
  return async (request) => {
    if (!desk.is_early(request.address)) await installRest().catch((cause) => Promise.reject(new Error("unloaded", { cause })));
    return inTurn(() => folder.change(() => reply(request)));
  };
}

const starting = start();
starting.catch((error) => postMessage({ failure: String(error) }));

onmessage = async ({ data: { id, ...request } }) => {
  const answer = await starting.catch(() => null);
  if (!answer) return;
  try {
    const { result, hasChanged } = await answer(request);
    postMessage({ id, ...result, hasChanged });
  } catch (error) {
    postMessage({ id, fault: error instanceof DOMException ? "unsaved" : error.message === "unloaded" ? "unloaded" : "broken", cause: String(error) });
  }
};
