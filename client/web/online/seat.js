// The token that gets a seat back. Each tab has its own, so two tabs never share a seat.
import { bytesOf, readStored, writeStored } from './storage.js';

const KEY = 'rensa.seat';

/**
 * What this tab left at its last load or, failing that, what a closed tab left at the same place.
 * @param {string} place
 */
export function takeSeat(place) {
  const own = readStored('sessionStorage', KEY);
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  // A duplicated tab starts with a copy of the first's storage, in which the seat is still in use.
  const wasEnded = load?.type === 'reload' || Reflect.get(document, 'wasDiscarded');
  const left = readStored('localStorage', KEY);
  const seat = own.token && (!own.is_in_use || wasEnded) ? own : left.place === place ? left : {};
  const token = bytesOf(seat.token);
  if (`${bytesOf(left.token)}` === `${token}`) writeStored('localStorage', KEY, {});
  return { token, isHere: seat.place === place };
}

/**
 * @param {Uint8Array | null} token null forgets it
 * @param {string} place @param {{isLeft?: boolean}} options whether the page is going away
 */
export function keepSeat(token, place, { isLeft } = {}) {
  const seat = token ? { token: [...token], place, is_in_use: !isLeft } : {};
  writeStored('sessionStorage', KEY, seat);
  if (isLeft && token) writeStored('localStorage', KEY, seat);
}
