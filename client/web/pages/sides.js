import { readStored, textsOf, writeStored } from '../online/storage.js';

const KEY = 'rensa.sides';

/** Who was on show in this tab, from left to right. */
export const keptSides = () => textsOf(readStored('sessionStorage', KEY).names);

/** @param {string[]} names */
export const keepSides = (names) => writeStored('sessionStorage', KEY, { names });

/**
 * The players from left to right. Those who were on show keep their places, and newcomers take the
 * places of those who have gone.
 * @param {string[]} before from left to right @param {string[]} names by seat
 */
export function placeOnSides(before, names) {
  const newcomers = names.filter((name) => !before.includes(name));
  const kept = before.flatMap((name) => (names.includes(name) ? name : (newcomers.shift() ?? [])));
  return [...kept, ...newcomers];
}
