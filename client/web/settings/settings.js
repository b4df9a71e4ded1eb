// What a player has chosen, kept in localStorage. docs/browser.md gives the format.
import { COMMANDS } from '../core/buttons.js';
import { DEFAULT_BINDINGS, MAX_BINDINGS } from '../input/bindings.js';
import { isRecord } from '../online/storage.js';

/**
 * @typedef {object} Values
 * @property {number} computer_level
 * @property {number} repeat_delay
 * @property {number} repeat_interval
 * @property {number} volume
 * @property {boolean} muted
 * @property {boolean} ghost
 * @property {boolean} gestures
 * @property {boolean} left_handed
 * @property {string} touch_buttons
 * @property {string} motion
 * @property {string} language
 * @property {import('../input/bindings.js').Bindings} bindings
 * @typedef {{usual: unknown, least?: number, most?: number, choices?: string[]}} Field
 */

export const STORAGE_KEY = 'rensa.settings';
const VERSION = 1;

/** @param {import('../core/core.js').Limits} limits @returns {Record<keyof Values, Field>} */
function fieldsFor(limits) {
  return {
    computer_level: { least: 0, usual: 1, most: limits.max_level },
    repeat_delay: limits.repeat_delay,
    repeat_interval: limits.repeat_interval,
    volume: { least: 0, usual: 70, most: 100 },
    muted: { usual: false },
    ghost: { usual: true },
    gestures: { usual: true },
    left_handed: { usual: false },
    touch_buttons: { usual: 'auto', choices: ['auto', 'on', 'off'] },
    motion: { usual: 'auto', choices: ['auto', 'full', 'reduced'] },
    language: { usual: 'auto', choices: ['auto', 'en', 'ja'] },
    bindings: { usual: DEFAULT_BINDINGS },
  };
}

/** @param {Field} field @param {any} value */
function isValid({ usual, least = 0, most = 0, choices }, value) {
  if (choices) return choices.includes(value);
  if (typeof usual === 'number') return Number.isInteger(value) && value >= least && value <= most;
  if (typeof usual === 'boolean') return typeof value === 'boolean';
  return COMMANDS.every((command) => {
    const names = value?.[command];
    return (
      Array.isArray(names) &&
      names.length <= MAX_BINDINGS &&
      names.every((name) => typeof name === 'string')
    );
  });
}

/** Sends `change` whenever its values do. */
export class Settings extends EventTarget {
  /** @type {Values} */
  values;
  /**
   * Only what was chosen is stored. What a later version stored is carried along unread.
   * @type {Record<string, unknown>}
   */
  #stored = {};
  #storage;

  /**
   * @param {import('../core/core.js').Limits} limits
   * @param {() => Pick<Storage, 'getItem' | 'setItem'>} storage which a browser may refuse
   */
  constructor(limits, storage = () => localStorage) {
    super();
    this.fields = fieldsFor(limits);
    this.#storage = storage;
    this.values = this.#load();
  }

  /** Takes in what another tab has changed. */
  reload() {
    this.values = this.#load();
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Partial<Values>} changes an undefined one goes back to its default */
  change(changes) {
    Object.assign(this.#stored, { version: this.#stored.version ?? VERSION }, changes);
    try {
      this.#storage().setItem(STORAGE_KEY, JSON.stringify(this.#stored));
    } catch {
      // With no storage, the choice lasts as long as the page.
    }
    this.values = this.#checked();
    this.dispatchEvent(new Event('change'));
  }

  #load() {
    try {
      const stored = JSON.parse(this.#storage().getItem(STORAGE_KEY) ?? '{}');
      this.#stored = isRecord(stored) ? stored : {};
    } catch {
      // Damaged or out of reach: what is in force stays so.
    }
    return this.#checked();
  }

  /** A bad value costs only its own setting. */
  #checked() {
    const entries = Object.entries(this.fields).map(([name, field]) => [
      name,
      isValid(field, this.#stored[name]) ? this.#stored[name] : field.usual,
    ]);
    return /** @type {Values} */ (Object.fromEntries(entries));
  }
}
