// Which keys and gamepad buttons give each command.
import { COMMANDS } from '../core/buttons.js';

/**
 * @typedef {import('../core/buttons.js').Command} Command
 * @typedef {Record<Command, string[]>} Bindings
 */

export const MAX_BINDINGS = 8;

/**
 * The keys are the terminal's. Pad and Axis are a gamepad's, in its standard layout.
 * @type {Bindings}
 */
export const DEFAULT_BINDINGS = {
  left: ['ArrowLeft', 'KeyA', 'KeyH', 'Pad14', 'Axis0-'],
  right: ['ArrowRight', 'KeyD', 'KeyL', 'Pad15', 'Axis0+'],
  clockwise: ['KeyX', 'ArrowUp', 'KeyW', 'KeyK', 'Pad1'],
  anticlockwise: ['KeyZ', 'KeyE', 'KeyI', 'Pad0'],
  soft_drop: ['ArrowDown', 'KeyS', 'KeyJ', 'Pad13', 'Axis1+'],
  drop: ['Space', 'Pad3'],
  left_wall: ['Comma', 'Shift+ArrowLeft', 'Home', 'Pad4'],
  right_wall: ['Period', 'Shift+ArrowRight', 'End', 'Pad5'],
};

/** @param {Bindings} bindings @param {string} name */
export function commandOf(bindings, name) {
  return COMMANDS.find((command) => bindings[command].includes(name));
}

/**
 * New bindings in which `name` gives `command` and no other, or nothing. A full list loses its
 * first.
 * @param {Bindings} bindings @param {string} name @param {Command | null} command
 */
export function rebind(bindings, name, command) {
  const next = { ...bindings };
  for (const each of COMMANDS) next[each] = next[each].filter((other) => other !== name);
  if (command) next[command] = [...next[command], name].slice(-MAX_BINDINGS);
  return next;
}

/** @type {Record<string, string>} */
const LABELS = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Comma: ',',
  Period: '.',
  Pad0: 'A',
  Pad1: 'B',
  Pad2: 'X',
  Pad3: 'Y',
  Pad4: 'LB',
  Pad5: 'RB',
  Pad6: 'LT',
  Pad7: 'RT',
  Pad12: '✚↑',
  Pad13: '✚↓',
  Pad14: '✚←',
  Pad15: '✚→',
  'Axis0-': '◎←',
  'Axis0+': '◎→',
  'Axis1-': '◎↑',
  'Axis1+': '◎↓',
};

/** @param {string} name */
export function isOnGamepad(name) {
  return /^(Pad|Axis)\d/.test(name);
}

/** What is printed on it, on an American keyboard or a common gamepad. @param {string} name */
export function labelOf(name) {
  const [, shift, key] = /^(Shift\+)?(.*)/s.exec(name) ?? [];
  return (
    (shift ?? '') + (Object.hasOwn(LABELS, key) ? LABELS[key] : key.replace(/^(Key|Digit)/, ''))
  );
}
