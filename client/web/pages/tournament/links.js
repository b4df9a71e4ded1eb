// A tournament's links, and the passes that this browser has been given for them.
import { profile } from '../../online/profile.js';
import { readStored, writeStored } from '../../online/storage.js';
import { call } from '../../online/typed.js';
import { t } from '../../text/text.js';
import { el } from '../../views/dom.js';
import { copyButton } from '../copy.js';
import { box } from '../parts.js';
import { linkBase } from '../room/invite.js';

/** In the order of TournamentPage in C. */
const PAGES = ['tournament', 'referee'];
const KEY = 'rensa.passes';
const KEPT_TOURNAMENTS = 20;

/**
 * @typedef {{id: string, entrants?: [string, string][], referee?: string,
 *   own?: [string, string]}} Kept
 */

/** Empty if the address has none. @param {import('../../shell/page.js').Page} page */
export const passOf = ({ app: { core }, fragment }) =>
  core.takeText(call(core, 'read_pass', fragment)) ?? '';

/** @param {string} pass */
export const fragmentOf = (pass) => pass && `#${pass.slice(1)}`;

/**
 * @param {import('./desk.js').Desk} desk @param {'tournament' | 'referee'} page
 * @param {string} pass
 */
export function linkTo({ page: { app }, connection, id }, page, pass = '') {
  const values = [linkBase(connection.state), PAGES.indexOf(page), id, pass];
  return app.core.takeText(call(app.core, 'write_tournament_link', ...values)) ?? '';
}

/** @param {string} label @param {string} link */
export function linkField(label, link, isSecret = true) {
  const shown = isSecret && profile.hidesLinks ? t('invite.hidden') : link;
  return box('link-field', el('p', { class: 'link' }, shown), copyButton(label, link, 'mint'));
}

/** A name and its pass. @param {unknown} pair */
const isPair = (pair) => Array.isArray(pair) && [0, 1].every((at) => typeof pair[at] === 'string');

/** A damaged pass costs no other. @param {any} stored @returns {Kept} */
const checked = ({ entrants, referee, own, ...rest }) => ({
  ...rest,
  entrants: Array.isArray(entrants) ? entrants.filter(isPair) : undefined,
  referee: typeof referee === 'string' ? referee : undefined,
  own: isPair(own) ? own : undefined,
});

/** @returns {Kept[]} */
function readAll() {
  const { tournaments } = readStored('localStorage', KEY);
  return Array.isArray(tournaments) ? tournaments.filter((each) => each?.id).map(checked) : [];
}

/** @type {Map<string, Kept>} for a browser that stores nothing */
const unstored = new Map();

/**
 * The server keeps only hashes, so it cannot tell a pass twice.
 * @param {string} id
 * @returns {Kept}
 */
export const keptPasses = (id) =>
  unstored.get(id) ?? readAll().find((each) => each.id === id) ?? { id };

/** @param {string} id @param {Omit<Kept, 'id'>} given newer than any that are kept */
export function keepPasses(id, given) {
  const before = keptPasses(id);
  const entrants = [...new Map([...(before.entrants ?? []), ...(given.entrants ?? [])])];
  const kept = { ...before, ...given, entrants };
  const tournaments = [...readAll().filter((each) => each.id !== id), kept];
  if (writeStored('localStorage', KEY, { tournaments: tournaments.slice(-KEPT_TOURNAMENTS) }))
    unstored.delete(id);
  else unstored.set(id, kept);
}
