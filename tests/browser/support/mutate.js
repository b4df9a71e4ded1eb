// Seeded changes to JSON values and to text.

/** Values of every type, and those that trip a careless conversion or lookup. */
const VALUES = [
  ...[null, true, false, 0, -1, 0.5, 256, 1e99, '', 'x', 'constructor', '__proto__', [], [[]], {}],
  { toString: 0, valueOf: 0 },
];
const KEYS = ['constructor', '__proto__', 'toString', 'length', 'version', 'later'];
const PIECES = [
  ...'/%+#?&=.:@\\"{}[], \t\r\n\0\u202e\u200d\u0301\ufeff\u3000ａあß😀',
  ...['\ud800', '%2F', '%2B', '%00', '%ff', '%E3%81', '..', 'constructor', 'x'.repeat(300)],
];

export class Mutator {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  below(count) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * count);
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  text(text) {
    for (let left = this.below(4); left > 0; left--) {
      const at = this.below(text.length + 1);
      const piece = this.pick([this.pick(PIECES), '', text.slice(this.below(at), at)]);
      text = text.slice(0, at) + piece + text.slice(at + this.below(3));
    }
    return text;
  }

  /** The text of a damaged `record`. It is mostly still JSON. */
  stored(record) {
    for (let left = this.below(4); left > 0; left--) record = this.#value(record);
    const text = JSON.stringify(record);
    return this.below(8) === 0 ? this.text(text) : text;
  }

  #value(value) {
    if (typeof value === 'string' && this.below(2) === 0) return this.text(value);
    if (!value || typeof value !== 'object' || this.below(8) === 0) return this.pick(VALUES);
    const entries = Object.entries(value);
    const at = this.below(entries.length);
    const change = entries.length > 0 ? this.below(6) : 0;
    if (change === 0) entries.push([this.pick(KEYS), this.pick(VALUES)]);
    else if (change === 1) entries.splice(at, 1);
    else if (change === 2) entries.push(entries[at]);
    else entries[at][1] = this.#value(entries[at][1]);
    return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
  }
}
