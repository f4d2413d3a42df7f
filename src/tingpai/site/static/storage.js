// The data folder, as the browser keeps it: a record for each file, in IndexedDB.
//
// Each change raises the `generation`, and is written only on top of the one that it was worked out
// from. So two tabs never write over each other: the later one looks again, and does its work again.
const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error ?? new Error("aborted"));
});

// Sites at different paths of one host share its storage, so each names its own.
export const STORAGE_NAME = `tingpai ${new URL("..", import.meta.url).pathname}`;
const SPARE_PIECES = 32; // of 64 kB: room for some hundreds of hands

async function open() {
  const request = indexedDB.open(STORAGE_NAME, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files", { keyPath: "path" }).createIndex("generation", "generation");
    request.result.createObjectStore("state");
  };
  const database = await done(request);
  // A later version of the site may have to change it.
  database.onversionchange = () => database.close();
  return database;
}

let connection;

// Safari drops the connection of a tab in the background, and then a new one is made.
async function begin(mode) {
  const start = (database) => database.transaction(["files", "state"], mode, { durability: "strict" });
  return (connection ??= open()).then(start).catch(() => (connection = open()).then(start));
}

async function within(mode, work) {
  const transaction = await begin(mode);
  const [files, state] = ["files", "state"].map((name) => transaction.objectStore(name));
  const working = done(state.get("generation")).then((generation = 0) => work(generation, files, state));
  working.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([working, done(transaction)]))[0];
}

// The files written after generation `known`, and the paths of all that there are; or null if none.
export function changesSince(known) {
  return within("readonly", async (generation, files) => {
    if (generation === known) return null;
    const later = IDBKeyRange.lowerBound(generation > known ? known : 0, true);
    const [written, paths] = await Promise.all([files.index("generation").getAll(later), files.getAllKeys()].map(done));
    return { generation, written, paths };
  });
}

// All or nothing. Gives the new generation, or null if another tab has come between.
export function write(known, written, removed) {
  return within("readwrite", (generation, files, state) => {
    if (generation !== known) return null;
    // Later than any before, even if the storage has been cleared in between.
    const next = Math.max(generation + 1, Date.now());
    for (const file of written) files.put({ ...file, generation: next });
    for (const path of removed) files.delete(path);
    state.put(next, "generation");
    return next;
  });
}

// Browsers no longer say how much room is left. So some is held back, and given up when a write is
// refused: that write goes through, and the person is warned while there is still room for more.
export const holdSpareRoom = () => within("readwrite", async (_, files, state) => {
  if (await done(state.count("spare"))) return;
  // Random, since the storage is compressed.
  const pieces = Array.from({ length: SPARE_PIECES }, () => crypto.getRandomValues(new Uint8Array(1 << 16)));
  state.put(pieces, "spare");
});

export const useSpareRoom = () => within("readwrite", (_, files, state) => void state.delete("spare"));
