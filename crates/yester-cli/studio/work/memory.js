// What the browser keeps. Each tab has its own work, and a new tab begins with a copy of the last.
//
// The work can be large, so it goes to IndexedDB as it changes. The place in it is small, so it can
// be written at the last moment.

/**
 * @typedef {object} Place
 * @property {number} generation
 * @property {import("../stage/camera.js").View} view
 * @property {Record<string, string | boolean>} fields
 * @property {string} panel
 * @property {string} tool
 * @property {string | null} theme
 *
 * @typedef {import("./work.js").History} History
 */

const VERSION = 1;
const KEY = "yester";
/** The work of older closed tabs is dropped. */
const MAX_CLOSED = 20;
/** In milliseconds. A tab that crashed never says that it has closed, so after this it is taken to have. */
const MAX_SILENCE = 90 * 24 * 3600 * 1000;

let tab = `${Date.now()}-${Math.random()}`;
/** @type {IDBDatabase | null} */
let database = null;
let hasAskedToPersist = false;

/**
 * Marks a tab as open. Unlike a lock, it stays while the browser has put the tab to sleep.
 * @param {IDBValidKey} id
 */
const openKey = (id) => `${KEY}-open-${id}`;
const markOpen = () => localStorage.setItem(openKey(tab), `${Date.now()}`);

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
  const stored = JSON.parse(own ?? localStorage.getItem(KEY) ?? "null");
  const kept = stored?.version === VERSION ? stored : null;

  // A duplicated tab has the first one's storage, and must not write over its work.
  const [arrival] = performance.getEntriesByType("navigation");
  const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  if (kept && own && isReload) tab = kept.tab;
  markOpen();
  addEventListener("pageshow", markOpen);
  document.addEventListener("visibilitychange", () => document.hidden || markOpen());
  addEventListener("pagehide", () => localStorage.removeItem(openKey(tab)));
  if (!kept) return null;

  const store = database.transaction("tabs", "readwrite").objectStore("tabs");
  const record = await result(store.get(kept.tab));
  const isClosed = (/** @type {IDBValidKey} */ id) =>
    Date.now() - Number(localStorage.getItem(openKey(id))) > MAX_SILENCE;
  const closed = (await result(store.index("saved").getAllKeys())).filter(isClosed);
  for (const old of closed.slice(0, -MAX_CLOSED)) {
    store.delete(old);
    localStorage.removeItem(openKey(old));
  }
  for (const work of record?.history.works ?? []) complete(work);
  return record ? { place: kept.place, history: record.history } : null;
}

/**
 * Works out the labels that the first release did not store.
 * @param {import("./work.js").Work} work
 */
function complete(work) {
  if (work.settings) return;
  work.settings = work.recipe?.startsWith("yester map") ? {} : { rule: work.rule };
  if (work.recipe?.startsWith("yester back --photo")) work.scene = { kind: "photo" };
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

/** Asks the browser not to clear the storage when it is short of room. It may ask the user. */
export function persist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => false);
  hasAskedToPersist = true;
}
