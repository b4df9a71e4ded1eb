// Which view a path names. Each is downloaded when it is first needed.
import { el } from '../views/dom.js';

/**
 * @typedef {(page: import('./page.js').Page) => void} Opener
 * @typedef {(app: import('../app.js').App) => Promise<void>} Sheet resolves once it is closed
 */

/** @type {Map<string, Promise<unknown>>} */
const styleSheets = new Map();

/**
 * Resolves to `module` once the style sheet that comes with it has loaded too.
 * @template T
 * @param {string} name @param {Promise<T>} module
 */
async function styled(name, module) {
  const href = new URL(`../style/${name}.css`, import.meta.url).href;
  /** @type {(onload: (event: Event) => void, onerror: () => void) => void} */
  const load = (onload, onerror) =>
    document.head.append(el('link', { rel: 'stylesheet', href, onload, onerror }));
  if (!styleSheets.has(name)) styleSheets.set(name, new Promise(load));
  return (await Promise.all([module, styleSheets.get(name)]))[0];
}

const tournament = () => styled('tournament', import('../pages/tournament/tournament.js'));

/** For a page that offers practice while its player waits. */
export const loadPracticeView = async () =>
  (await styled('practice', import('../practice/practice_view.js'))).PracticeView;

/**
 * By the path's first part. One that ends in a slash takes the rest as its argument. The server
 * lists the same paths in server/web/pages.c.
 * @type {Record<string, (() => Promise<Opener>) | undefined>}
 */
const PAGES = {
  '/': async () => (await import('../pages/home.js')).openHome,
  '/computer': async () => (await import('../pages/computer.js')).openComputer,
  '/practice': async () => (await styled('practice', import('../pages/practice.js'))).openPractice,
  '/quick': async () => (await import('../pages/quick.js')).openQuickMatch,
  '/challenge': async () => (await import('../pages/challenge.js')).openChallenge,
  '/rooms': async () => (await import('../pages/rooms.js')).openRooms,
  '/new': async () => (await import('../pages/new_room.js')).openNewRoom,
  '/leaders': async () => (await import('../pages/records.js')).openLeaders,
  '/player/': async () => (await styled('career', import('../pages/records.js'))).openPlayer,
  '/replay': async () => (await import('../pages/replay.js')).openReplay,
  '/replay/': async () => (await import('../pages/replay.js')).openReplay,
  '/r/': async () => (await import('../pages/room.js')).openRoom,
  '/watch/': async () => (await import('../pages/watch.js')).openWatch,
  '/overlay/': async () => (await import('../pages/overlay.js')).openOverlay,
  '/tournaments': async () => (await import('../pages/tournament/list.js')).openTournaments,
  '/t/': async () => (await tournament()).openTournament,
  '/organise/': async () => (await tournament()).openOrganised,
  '/organise': async () =>
    (await styled('tournament', import('../pages/tournament/organise.js'))).openOrganiser,
  '/overlay/t/': async () =>
    (await styled('tournament', import('../pages/tournament/overlay.js'))).openTournamentOverlay,
};

/**
 * These open over whatever view is on show, which goes on under them.
 * @type {Record<string, Sheet | undefined>}
 */
export const SHEETS = {
  '/settings': async (app) => (await import('../views/toolbar.js')).openSettings(app),
  '/name': async (app) => (await import('../pages/name_sheet.js')).openNameSheet(app),
};

/** Null if it names no page. @param {string} path */
export function readPath(path) {
  const [, first, rest] = /^\/*(overlay\/t(?=\/.)|[^/]*)\/*(.*?)\/*$/.exec(path) ?? [];
  const load = PAGES[rest ? `/${first}/` : `/${first}`];
  try {
    return load ? { argument: decodeURIComponent(rest), load } : null;
  } catch {
    return null;
  }
}

/** @param {string} path */
export async function findRoute(path) {
  const route = readPath(path);
  if (route) return { argument: route.argument, open: await route.load() };
  return { argument: '', open: (await import('../pages/trouble.js')).openNotFound };
}

/** @param {'r' | 'watch' | 'overlay' | 'player' | 'replay'} view @param {string} argument */
export function pathTo(view, argument) {
  return `/${view}/${encodeURIComponent(argument).replace('%2B', '+')}`;
}
