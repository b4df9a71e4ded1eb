// The boards alone, on a clear background, for a stream. It needs no click and never gives up.
import { Connection } from '../online/connection.js';
import { readRoom } from '../online/typed.js';
import { Stage } from '../views/stage.js';
import { box } from './parts.js';
import { keepSides, keptSides, placeOnSides } from './sides.js';
import { openNotFound } from './trouble.js';

const RETRY_MS = 5000;

/** @param {import('../shell/page.js').Page} page */
export function openOverlay(page) {
  const key = readRoom(page.app.core, page.argument);
  if (key) showOverlay(page, { start: (connection) => connection.act('watch', key) });
  else openNotFound(page);
}

/**
 * @param {import('../shell/page.js').Page} page
 * @param {object} subject
 * @param {(connection: Connection, redraw: () => void) => void} subject.start for each connection
 * @param {HTMLElement} [subject.caption] stands over the boards
 * @param {(state: import('../online/types.js').State, sides: string[]) => void} [subject.render]
 */
export function showOverlay(page, subject) {
  const { app, signal, query } = page;
  const swap = query.has('swap') && !/^(0|false|no|off)$/i.test(query.get('swap') ?? '');
  const stage = new Stage(app, { isSilent: true });
  let sides = keptSides();
  /** @type {Connection} */
  let connection;
  let retryTimer = 0;

  function render() {
    const { round, room, link } = connection.state;
    if (link === 'closed') retryTimer ||= setTimeout(connect, RETRY_MS);
    stage.element.hidden = !round || !room?.members.length;
    if (round) showCast(round, room?.first_to);
    subject.render?.(connection.state, swap ? [...sides].reverse() : sides);
  }

  /** @param {import('../online/types.js').Round} round @param {number} [firstTo] */
  function showCast(round, firstTo) {
    const names = round.players.map(({ name }) => name);
    const placed = placeOnSides(sides, names);
    if (`${placed}` !== `${sides}`) keepSides(placed);
    sides = placed;
    const order = sides.map((name) => names.indexOf(name));
    stage.setCast({ players: round.players, firstTo, order, swap });
  }

  function connect() {
    retryTimer = 0;
    connection?.destroy();
    connection = new Connection(app.core);
    connection.addEventListener('change', render);
    subject.start(connection, render);
    stage.show({
      buttons: null,
      run: () => connection.run(),
      get isRunning() {
        return connection.isRunning;
      },
    });
  }

  document.documentElement.classList.add('is-clear');
  const { caption } = subject;
  page.show(caption ? box('captioned', caption, stage.element) : stage.element, '');
  connect();
  signal.addEventListener('abort', () => {
    document.documentElement.classList.remove('is-clear');
    clearTimeout(retryTimer);
    stage.destroy();
    connection.destroy();
  });
}
