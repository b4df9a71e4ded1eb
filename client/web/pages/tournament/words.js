// A tournament in words.
import { phrasebook } from '../../text/text.js';
import en from '../../text/tournament_en.js';
import ja from '../../text/tournament_ja.js';
import { explain } from '../trouble.js';

/** @typedef {import('./types.js').BracketSet} BracketSet @typedef {keyof typeof en} Key */

export const say = phrasebook({ en, ja });

/** A line of short facts, which breaks only between them. @param {(string | false)[]} facts */
export const dotted = (...facts) =>
  facts.flatMap((fact) => (fact ? fact.replace(/ (?=\d)|(\d) /g, '$1\u00a0') : [])).join(' · ');

/** @param {number} count */
export const entrantCount = (count) =>
  say(count === 1 ? 'facts.entrant' : 'facts.entrants', { count });

/** In the order of the protocol's numbers. */
export const FORMATS = /** @type {const} */ (['single', 'double', 'round-robin', 'swiss']);
export const STATES = /** @type {const} */ (['open', 'running', 'finished', 'cancelled']);

/**
 * For a key made from the server's words, which may be newer than this page.
 * @param {string} key @param {Record<string, string | number>} values
 */
const sayIfKnown = (key, values) => (key in en ? say(/** @type {Key} */ (key), values) : undefined);

/** Keeps a right-to-left name from turning the sentence around it. @param {string} name */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** The server names rounds in English. @param {string} title */
export function roundTitle(title) {
  const [a, b] = title.match(/\d+/g) ?? [];
  return sayIfKnown(`round.${title.replace(/\d+/g, '#')}`, { a: a ?? '', b }) ?? title;
}

/** @param {number} seconds */
export const clockOf = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;

/**
 * Their name or, until it is known, where they will come from.
 * @param {import('./types.js').Side} side
 */
export function sideName({ name, from, from_loser: isLoser }) {
  if (name || !from) return name || say('set.unknown');
  return say(isLoser ? 'set.loserOf' : 'set.winnerOf', { set: from });
}

/** @param {BracketSet} set */
export function versus({ players }) {
  const [first, second] = players.map((side) => isolated(sideName(side)));
  return say('set.versus', { first, second });
}

/** Empty for one that has not been called, or that was played out. @param {BracketSet} set */
export function setState({ state, room, seconds, forfeit, side, round }) {
  if (state === 'done') return forfeit ? say('set.forfeit') : '';
  if (state !== 'waiting') return say(`set.${state}`);
  if (!room) return side === 'final' && round > 1 ? say('set.ifNeeded') : '';
  return seconds >= 0 ? say('set.timed', { time: clockOf(seconds) }) : say('set.called');
}

/** @param {BracketSet} set */
export const hasScore = ({ state, forfeit, players }) =>
  state === 'playing' || (state === 'done' && !forfeit) || players.some(({ wins }) => wins > 0);

/** All of it, for a screen reader. @param {BracketSet} set */
export function setSentence(set) {
  const winner = set.players.find((side) => side.has_won);
  const parts = [
    versus(set),
    hasScore(set) && set.players.map(({ wins }) => wins).join('–'),
    winner && say('set.won', { name: winner.name }),
    setState({ ...set, seconds: -1 }),
  ];
  return `${set.label}: ${parts.filter(Boolean).join(', ')}`;
}

/** @param {import('./types.js').Act} act */
export function actSentence({ verb, role, set, name, first_wins: first, second_wins: second }) {
  const values = { who: say(`role.${role}`), set, name: isolated(name), first, second };
  return (
    (!(verb === 'feature' ? set : name) && sayIfKnown(`act.${verb}.none`, values)) ||
    (sayIfKnown(`act.${verb}.${role}`, values) ??
      sayIfKnown(`act.${verb}`, values) ??
      say('act.other', values))
  );
}

/**
 * Only the server's words name the cause of these.
 * @param {{code: string, text: string}} refusal
 */
export function explainRefusal(refusal) {
  const { code, text } = refusal;
  const isDetailed = /^(bad_command|bad_message|bad_setting|limit_reached)$/.test(code);
  return isDetailed && text ? say('refused', { text }) : explain(refusal);
}
