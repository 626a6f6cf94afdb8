// The collections that were opened last, kept so that Next still works after a reload or Back.
// They are in IndexedDB, since one may be larger than all of `localStorage`.

/** @import { Level } from "../../pkg/pushpack.js" */

/**
 * Levels from files or text. A caption says where its level stands in them.
 * @typedef {object} Collection
 * @property {number} key
 * @property {readonly Level[]} levels
 * @property {readonly string[]} captions
 * @property {readonly number[]} [numbers] Those in their files, if not 1, 2, 3 and so on.
 */

const STORE = "collections";
const KEPT = 10;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Without a database, the level in the page's history opens alone, so failure is not reported.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} action
 */
async function withStore(mode, action) {
  try {
    const opening = indexedDB.open("pushpack");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
    const database = await resultOf(opening);
    const store = database.transaction(STORE, mode).objectStore(STORE);
    // It stays open until the transaction ends.
    database.close();
    return await action(store);
  } catch {
    return undefined;
  }
}

/** @param {Collection} collection Its key is the time at which it was opened. */
export const storeCollection = (collection) =>
  withStore("readwrite", async (store) => {
    store.put(collection);
    for (const key of (await resultOf(store.getAllKeys())).slice(0, -KEPT)) store.delete(key);
  });

/**
 * @param {number} key
 * @returns {Promise<Collection | undefined>}
 */
export const loadCollection = (key) => withStore("readonly", (store) => resultOf(store.get(key)));
