// Which lessons and puzzles have been solved, kept in this browser.
import { readStored, textsOf, writeStored } from '../online/storage.js';

const KEY = 'rensa.progress';

/** Those of this visit, in case the browser keeps nothing. @type {Set<string>} */
const unsaved = new Set();

/** Ids that this version does not know are among them, and so are kept. @returns {Set<string>} */
export function solvedIds() {
  const { solved } = readStored('localStorage', KEY);
  return new Set([...textsOf(solved), ...unsaved]);
}

/** False if it was not kept. @param {string} id */
export function markSolved(id) {
  const record = { ...readStored('localStorage', KEY), solved: [...solvedIds().add(id)] };
  const isKept = writeStored('localStorage', KEY, record);
  if (!isKept) unsaved.add(id);
  return isKept;
}
