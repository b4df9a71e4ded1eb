// Damaged records, paths and typed text, into the pages' own readers, with no browser.
// RENSA_FUZZ_SECONDS makes it go on for that long, and RENSA_FUZZ_SEED sets its first seed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { COMMANDS } from '../../client/web/core/buttons.js';
import { commandOf, labelOf } from '../../client/web/input/bindings.js';
import { BARRED, judgeLink, socketUrl } from '../../client/web/online/places.js';
import { keepSeat, takeSeat } from '../../client/web/online/seat.js';
import { readName, readRoom } from '../../client/web/online/typed.js';
import { keepSides, keptSides, placeOnSides } from '../../client/web/pages/sides.js';
import { markSolved, solvedIds } from '../../client/web/practice/progress.js';
import { Settings } from '../../client/web/settings/settings.js';
import { pathTo, readPath } from '../../client/web/shell/routes.js';
import { startCore } from './support/core.js';
import { Mutator } from './support/mutate.js';
import { SOURCE } from './support/server.js';

const QUICK_SEEDS = 1000;
const SECONDS = Number(process.env.RENSA_FUZZ_SECONDS ?? 0);
const FIRST_SEED = Number(process.env.RENSA_FUZZ_SEED ?? 1);

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
}

// As much of a window as the readers use. The last two modules need it as they load.
const listeners = [];
Object.assign(globalThis, {
  window: { localStorage: storage(), sessionStorage: storage() },
  document: {},
  isSecureContext: true,
  addEventListener: (_, listener) => listeners.push(listener),
});
const { profile } = await import('../../client/web/online/profile.js');
const { keepPasses, keptPasses } = await import('../../client/web/pages/tournament/links.js');

const core = await startCore();
const SETTINGS = JSON.parse(
  readFileSync(join(SOURCE, 'tests/data/settings/browser-version-1.json')),
);
const SECRET = Uint8Array.from({ length: 32 }, (_, index) => index);
const isText = (value) => typeof value === 'string';

/** Stores a damaged `record`. Returns what the browser would parse it to, or else null. */
function damage(mutator, key, record, area = 'localStorage') {
  const text = mutator.stored(record);
  window[area].setItem(key, text);
  for (const listener of listeners) listener({ key });
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const CHECKS = {
  'each setting is usable, and a change costs no other'(mutator) {
    const stored = damage(mutator, 'rensa.settings', SETTINGS);
    const open = () => new Settings(core.limits, () => window.localStorage);
    const settings = open();
    const { values } = settings;
    for (const [name, { usual, least, most }] of Object.entries(settings.fields)) {
      assert.equal(typeof values[name], typeof usual);
      if (most) assert.ok(values[name] >= least && values[name] <= most);
    }
    if (stored?.volume === SETTINGS.volume) assert.equal(values.volume, SETTINGS.volume);
    for (const name of COMMANDS.flatMap((command) => values.bindings[command])) {
      assert.ok(commandOf(values.bindings, name));
      assert.ok(labelOf(name).length <= name.length);
    }
    settings.change({ muted: !values.muted });
    assert.deepEqual(open().values, { ...values, muted: !values.muted });
  },

  'a new name costs no old one its secret'(mutator) {
    const claims = ['Ami', 'Ren'].map((name) => ({ name, secret: [...SECRET] }));
    const stored = damage(mutator, 'rensa.player', { name: 'Ami', hides_links: true, claims });
    assert.ok(isText(profile.name));
    const before = profile.secretOf('AMI');
    if (JSON.stringify(stored?.claims) === JSON.stringify(claims)) assert.deepEqual(before, SECRET);
    assert.ok(profile.keepSecret('Newcomer', SECRET));
    for (const listener of listeners) listener({ key: 'rensa.player' });
    assert.deepEqual([profile.secretOf('ami'), profile.secretOf('Newcomer')], [before, SECRET]);
  },

  "a closed tab's seat is taken once, and only at its place"(mutator) {
    const seat = { token: [...SECRET], place: '/r/den', is_in_use: false };
    damage(mutator, 'rensa.seat', seat, 'sessionStorage');
    damage(mutator, 'rensa.seat', seat);
    assert.ok(takeSeat('/r/den').token instanceof Uint8Array);
    const left = damage(mutator, 'rensa.seat', seat);
    keepSeat(null, '/');
    if (left?.place !== '/r/den') assert.equal(takeSeat('/r/den').token.length, 0);
    else if (JSON.stringify(left.token) === JSON.stringify(seat.token))
      assert.deepEqual(takeSeat('/r/den'), { token: SECRET, isHere: true });
    takeSeat('/r/den');
    assert.equal(takeSeat('/r/den').token.length, 0);
  },

  'solving a puzzle loses no progress'(mutator) {
    const stored = damage(mutator, 'rensa.progress', { version: 1, solved: ['pop', 'stairs'] });
    const before = solvedIds();
    if (stored?.solved?.[0] === 'pop') assert.ok(before.has('pop'));
    assert.ok(markSolved('new'));
    assert.deepEqual([...solvedIds()], [...before.add('new')]);
  },

  'passes are text, and a new one costs no old one'(mutator) {
    const cup = { id: 'cup', entrants: [['Ami', '+a']], referee: '+r', own: ['Ren', '+o'] };
    damage(mutator, 'rensa.passes', { tournaments: [cup, { id: 'other' }] });
    const { entrants = [], referee = '', own = ['', ''] } = keptPasses('cup');
    assert.ok(isText(referee));
    for (const [name, pass] of [...entrants, own]) assert.ok(isText(name) && isText(pass));
    keepPasses('cup', { entrants: [['Newcomer', '+n']] });
    const after = keptPasses('cup');
    assert.deepEqual(new Map(after.entrants), new Map([...entrants, ['Newcomer', '+n']]));
    assert.equal(after.referee ?? '', referee);
  },

  'an overlay shows each player once'(mutator) {
    damage(mutator, 'rensa.sides', { names: ['Ren', 'Ami'] }, 'sessionStorage');
    assert.ok(keptSides().every(isText));
    const placed = placeOnSides(keptSides(), ['Ami', 'Kai']);
    assert.deepEqual([...placed].sort(), ['Ami', 'Kai']);
    keepSides(placed);
    assert.deepEqual(keptSides(), placed);
  },

  'a path names a page or nothing, and its argument reads back'(mutator) {
    const paths = ['/', '/r/+abc', '/player/%E3%81%82', '/overlay/t/cup', '/t/cup/referee/'];
    const { pathname } = new URL(`https://a.example/${mutator.text(mutator.pick(paths))}`);
    const route = readPath(pathname);
    if (!route) return;
    assert.equal(typeof route.load, 'function');
    if (route.argument)
      assert.equal(readPath(pathTo('r', route.argument)).argument, route.argument);
  },

  'a typed name or room is refused, or survives its link'(mutator) {
    const texts = [
      'Ami',
      ' あみ 2 ',
      'https://a.example/r/den',
      'a.example:7460/den',
      '50% a+b/c',
      '..',
    ];
    const text = mutator.text(mutator.pick(texts));
    for (const [read, view] of [
      [readName, 'player'],
      [readRoom, 'r'],
    ]) {
      const found = read(core, text);
      if (!found) continue;
      assert.doesNotMatch(found, /\p{Cc}/u);
      const { pathname } = new URL(`https://a.example${pathTo(view, found)}`);
      assert.equal(read(core, readPath(pathname).argument), found);
    }
  },

  'an https page is sent on only to wss, on the host that was named'(mutator) {
    const links = ['https://b.example:7461/', 'http://b.example', 'https://127.0.0.1'];
    const link = mutator.text(mutator.pick(links));
    if (judgeLink(link, new URL('https://a.example')) === BARRED) return;
    const { protocol, host, hostname } = new URL(socketUrl(link));
    assert.deepEqual([protocol, host], ['wss:', new URL(link).host]);
    assert.notEqual(hostname, '127.0.0.1');
  },
};

for (const [name, check] of Object.entries(CHECKS))
  test(name, (context) => {
    const end = Date.now() + (1000 * SECONDS) / Object.keys(CHECKS).length;
    let seed = FIRST_SEED;
    try {
      for (; seed < FIRST_SEED + QUICK_SEEDS || Date.now() < end; seed++) check(new Mutator(seed));
    } finally {
      context.diagnostic(`stopped at seed ${seed}`);
    }
  });
