// The saves in IndexedDB, which all tabs share, and the service's copy of them.
// A tab stores a game only if its stamp is unchanged, and otherwise asks again. So no lock is held
// while a bot thinks, and it works without HTTPS.

const STORES = ["stamps", "saves"]; // a stamp changes whenever its save does

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  /** By id, the stamp of the service's copy. It is null if that copy is not the stored one. */
  #stamps = new Map();

  /** Null if the browser allows no storage. */
  static async open(name, saves) {
    try {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () =>
        STORES.map((store) => opening.result.createObjectStore(store));
      return Object.assign(new Shelf(), { database: await done(opening), saves });
    } catch {
      return null;
    }
  }

  #begin(mode) {
    const transaction = this.database.transaction(STORES, mode);
    return [transaction, ...STORES.map((name) => transaction.objectStore(name))];
  }

  /** Bring the service's copy up to date. */
  async pull() {
    const [, stamps, saves] = this.#begin("readonly");
    const [ids, now] = await Promise.all([done(stamps.getAllKeys()), done(stamps.getAll())]);
    const stored = new Map(ids.map((id, place) => [id, now[place]]));
    for (const id of new Set([...ids, ...this.#stamps.keys()])) {
      if (stored.get(id) === this.#stamps.get(id)) continue;
      this.saves.take_in(id, (await done(saves.get(id))) ?? "");
      this.#stamps.set(id, stored.get(id));
    }
  }

  /** Store what the service has changed. False, and nothing is stored, if another tab came first. */
  async push() {
    const changes = Object.entries(JSON.parse(this.saves.changes()));
    if (!changes.length) return true;
    const known = changes.map(([id]) => this.#stamps.get(id));
    for (const [id] of changes) this.#stamps.set(id, null);
    const [transaction, stamps, saves] = this.#begin("readwrite");
    const now = await Promise.all(changes.map(([id]) => done(stamps.get(id))));
    if (now.some((stamp, place) => stamp !== known[place])) return false;
    const stamp = Math.random();
    for (const [id, text] of changes) {
      for (const [store, value] of [
        [stamps, stamp],
        [saves, text],
      ]) {
        if (text) store.put(value, id);
        else store.delete(id);
      }
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    for (const [id, text] of changes) this.#stamps.set(id, text ? stamp : undefined);
    return true;
  }
}
