// Keeps the folder that Python sees in step with the browser's storage.
import { changesSince, holdSpareRoom, useSpareRoom, write } from "./storage.js";

// It takes longer than a tick of the clock to change a file and to note that here.
const stampOf = ({ ino, mtime, size }) => `${ino} ${+mtime} ${size}`;

export class Folder {
  storage = "kept";
  #generation = 0;
  #stamps = new Map();

  // `onRisk` is told when the storage turns out to be low or blocked.
  constructor(system, root, onRisk) {
    Object.assign(this, { system, root, onRisk });
  }

  get isBlocked() {
    return this.storage === "blocked";
  }

  // `work` changes the folder, and may be run again. Its changes are kept whole, or undone with an error.
  async change(work) {
    for (;;) {
      await this.refresh();
      const result = work();
      const now = new Map(this.#files());
      const written = [...now.keys()].filter((path) => now.get(path) !== this.#stamps.get(path));
      const removed = [...this.#stamps.keys()].filter((path) => !now.has(path));
      if (this.isBlocked || !(written.length || removed.length)) return { result, hasChanged: this.isBlocked };
      let generation = null;
      try {
        generation = await this.#write(written.map((path) => this.#read(path)), removed);
      } finally {
        // If they were not written, the next refresh reads everything again.
        [this.#generation, this.#stamps] = [generation ?? -1, now];
      }
      if (generation !== null) return { result, hasChanged: true };
    }
  }

  // Storage that cannot be read from the start is blocked, and then the folder is all that there is.
  async open() {
    await this.refresh().catch(() => this.onRisk((this.storage = "blocked")));
    if (!this.isBlocked) holdSpareRoom().catch(() => this.onRisk((this.storage = "low")));
  }

  async #write(written, removed) {
    try {
      return await write(this.#generation, written, removed);
    } catch (error) {
      if (error.name !== "QuotaExceededError") throw error;
      await useSpareRoom();
      this.onRisk((this.storage = "low"));
      return write(this.#generation, written, removed);
    }
  }

  async refresh() {
    const changes = !this.isBlocked && (await changesSince(this.#generation));
    if (!changes) return;
    const { system, root } = this;
    const kept = new Set(changes.paths);
    for (const path of this.#stamps.keys()) kept.has(path) || this.#remove(path);
    for (const { path, bytes, changed } of changes.written) {
      system.mkdirTree(`${root}/${path.slice(0, path.lastIndexOf("/"))}`);
      system.writeFile(`${root}/${path}`, bytes, { canOwn: true });
      system.utime(`${root}/${path}`, changed, changed);
    }
    [this.#generation, this.#stamps] = [changes.generation, new Map(this.#files())];
  }

  #read(path) {
    const file = `${this.root}/${path}`;
    return { path, bytes: this.system.readFile(file), changed: +this.system.stat(file).mtime };
  }

  // A tournament is a folder, which goes with its last file.
  #remove(path) {
    const { system, root } = this;
    system.unlink(`${root}/${path}`);
    const above = `${root}/${path.slice(0, path.lastIndexOf("/"))}`;
    const names = system.readdir(above).filter((name) => name !== "." && name !== "..");
    if (path.split("/").length < 3 || !names.every((name) => name.startsWith("."))) return;
    for (const name of names) system.unlink(`${above}/${name}`);
    system.rmdir(above);
  }

  *#files(under = "") {
    for (const name of this.system.readdir(`${this.root}/${under}`).filter((each) => !each.startsWith("."))) {
      const status = this.system.stat(`${this.root}/${under}${name}`);
      if (this.system.isDir(status.mode)) yield* this.#files(`${under}${name}/`);
      else yield [under + name, stampOf(status)];
    }
  }
}
