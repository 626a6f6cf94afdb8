// What the browser's stores have in common.

/** @type {Promise<unknown> | undefined} */
let asked;

/** Asks the browser not to evict the site's storage. Some ask the visitor, so call it on a save. */
export function askToKeep() {
  asked ??= navigator.storage?.persist?.().catch(() => {});
}

/**
 * Stores text that could not be read under a key of its own, never over an earlier one.
 * @param {string} key Where it was.
 * @param {string} text
 */
export function setAside(key, text) {
  for (let number = 1; ; number++) {
    const spare = `${key}:damaged:${number}`;
    if ((localStorage.getItem(spare) ?? text) === text) return localStorage.setItem(spare, text);
  }
}

/**
 * Calls `listener` when another tab may have changed a key that starts with `prefix`. A page that
 * Back brings to life has heard of no change meanwhile.
 * @param {string} prefix
 * @param {() => void} listener
 */
export function watchStorage(prefix, listener) {
  addEventListener("storage", ({ key }) => (key?.startsWith(prefix) ?? true) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
