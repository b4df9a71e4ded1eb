// Small records in the browser's storage, which may be refused, full or damaged.

/** @typedef {'localStorage' | 'sessionStorage'} Area */

/** @param {unknown} parsed from JSON */
export const isRecord = (parsed) =>
  typeof parsed === 'object' && !!parsed && !Array.isArray(parsed);

/** @param {Area} area @param {string} key @returns {Record<string, any>} empty if there is none */
export function readStored(area, key) {
  try {
    const stored = JSON.parse(window[area].getItem(key) ?? '{}');
    return isRecord(stored) ? stored : {};
  } catch {
    return {};
  }
}

/** False if it was not kept. @param {Area} area @param {string} key @param {object} record */
export function writeStored(area, key, record) {
  try {
    window[area].setItem(key, JSON.stringify({ version: 1, ...record }));
    return true;
  } catch {
    return false;
  }
}

/** A secret is stored as an array of its bytes. @param {unknown} stored */
export function bytesOf(stored) {
  return Uint8Array.from(Array.isArray(stored) && stored.every(Number.isInteger) ? stored : []);
}

/** The strings of a stored list, each once. @param {unknown} stored @returns {string[]} */
export function textsOf(stored) {
  return Array.isArray(stored) ? [...new Set(stored)].filter((it) => typeof it === 'string') : [];
}
