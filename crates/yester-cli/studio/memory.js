// What the browser keeps. Each tab has its own work, and a new tab begins with a copy of the last.
//
// The work can be large, so it goes to IndexedDB as it changes. The place in it is small, so it can
// be written at the last moment.

/**
 * @typedef {object} Place
 * @property {number} generation
 * @property {import("./camera.js").View} view
 * @property {Record<string, string | boolean>} fields
 * @property {string} panel
 * @property {string} tool
 * @property {string | null} theme
 * @property {import("./past.js").Ticket | null} search
 *
 * @typedef {import("./work.js").History} History
 */

const VERSION = 1;
const KEY = "yester";
/** The work of older tabs is dropped. */
const MAX_TABS = 20;

let tab = `${Date.now()}-${Math.random()}`;
/** @type {IDBDatabase | null} */
let database = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<{place: Place, history: History} | null>} */
export async function recall() {
  const opening = indexedDB.open(KEY, VERSION);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("tabs").createIndex("saved", "saved");
  database = await result(opening);
  const own = sessionStorage.getItem(KEY);
  const kept = JSON.parse(own ?? localStorage.getItem(KEY) ?? "null");
  if (kept?.version !== VERSION) return null;

  // A duplicated tab has the first one's storage, and must not write over its work.
  const [arrival] = performance.getEntriesByType("navigation");
  if (own && arrival instanceof PerformanceNavigationTiming && arrival.type === "reload")
    tab = kept.tab;
  const store = database.transaction("tabs", "readwrite").objectStore("tabs");
  const record = await result(store.get(kept.tab));
  for (const old of (await result(store.index("saved").getAllKeys())).slice(0, -MAX_TABS)) {
    store.delete(old);
  }
  return record ? { place: kept.place, history: record.history } : null;
}

/** @param {History} history */
export async function keepHistory(history) {
  const transaction = database?.transaction("tabs", "readwrite");
  if (!transaction) return;
  transaction.objectStore("tabs").put({ saved: Date.now(), history }, tab);
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {Place} place */
export function keepPlace(place) {
  if (!database) return;
  const text = JSON.stringify({ version: VERSION, tab, place });
  sessionStorage.setItem(KEY, text);
  localStorage.setItem(KEY, text);
}
