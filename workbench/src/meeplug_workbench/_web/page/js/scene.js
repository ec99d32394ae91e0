// All that the drawing functions are given: what was fetched, and what they can ask for or do.

import { aboutEntry } from "./about.js";
import { call } from "./api.js";
import { clickable } from "./clicks.js";
import { focusPlayable } from "./keyboard.js";
import { named } from "./names.js";
import { openNote } from "./note.js";
import { Picking } from "./picks.js";
import { isSpectacle, nextStop } from "./unfolding.js";
import { asking } from "./why.js";

/** Where a gauge is shown. A figure's is also shown beside its `seat`, if it has one. */
function placesOf({ figure, link, area, seat }) {
  if (figure) return [`figure ${figure}`, seat && `seat ${seat}`];
  if (link) return [`link ${link.toSorted()}`];
  return [area ? `area ${area}` : `seat ${seat ?? ""}`];
}

/** Only the new lines are fetched, unless something has been undone. */
async function logOf({ id }, at, before) {
  if (at !== null || before?.at !== null) return call("game.log", { id, at });
  const [start, since] = [(before.log.at(-1)?.index ?? -1) + 1, before.status.revision];
  return call("game.log", { id, start, since }).then(
    (lines) => [...before.log, ...lines],
    (error) => (error.kind === "stale" ? call("game.log", { id }) : Promise.reject(error)),
  );
}

/** The lines that have come since the last scene. A replay brings none. */
function newsIn(log, status, before) {
  return status.revision === before.status.revision ? [] : log.slice(before.log.length);
}

/** The game as this screen may see it, or null if it has changed between the requests.
 *
 * `at` is a point of a replay. With `shown`, the last line that was told, it may stop at a `line`.
 * `before` is the last scene.
 */
export async function fetched(secrets, status, at, shown, before, { moments }) {
  const { id } = status;
  const seat = secrets.viewer(status);
  const acting = at === null && seat !== null && seat === status.to_act;
  const mayInterrupt = at === null && seat !== null && Object.keys(moments).length > 0;
  let view, log, actions, asked, spectators, interruptions;
  try {
    [view, log, actions, asked, spectators, interruptions] = await Promise.all([
      call("game.view", { id, seat, at }),
      logOf(status, at, before),
      acting ? call("game.actions", { id }) : [],
      acting ? call("game.prompt", { id }) : null,
      secrets.isInDoubt(status) && call("game.view", { id, at }),
      mayInterrupt && !status.bots[seat] ? call("game.interruptions", { id, seat }) : null,
    ]);
  } catch (error) {
    const now = error.kind === "not-allowed" && (await call("game.status", { id }));
    if (now && now.revision !== status.revision) return null;
    throw error;
  }
  if (acting && view.decision?.seat !== seat) return null;
  if (spectators && secrets.foundIn(view, spectators)) return null;
  if (secrets.isLifted(status) && isSpectacle(newsIn(log, status, before))) {
    secrets.drop();
    return null;
  }
  const line = shown === null ? null : nextStop(log, shown);
  // A line from before the history cannot be gone back to.
  const then = line !== null && (await call("game.view", { id, seat, at, line }).catch(() => null));
  if (!then) return { status, at, line: null, view, log, actions, asked, interruptions };
  log = log.filter(({ index }) => index <= line);
  return { status, at, line, view: then, log, actions: [], asked: null };
}

export function sceneOf(table, { actions, ...given }) {
  const { lexicon } = table;
  const { view, log, asked, at, line } = given;
  const seen = table.scene?.log.at(-1)?.index ?? Infinity;
  const picking = new Picking(lexicon, view, actions, Boolean(asked?.menu));
  const gauges = [...view.gauges, ...view.signs.map((sign) => ({ ...sign, sign: true }))];
  const read = (anchor, entry) => openNote(anchor, ...aboutEntry(table.scene, entry));
  const scene = {
    ...{ ...given, lexicon, picking, guest: table.secrets.guest },
    awaited: at === null && line === null ? table.secrets.awaited(given.status) : null,
    unread: at === null ? table.unread : seen + 1,
    stirred: new Set(log.filter(({ index }) => index > seen).map(({ area }) => area)),
    gauges: (where) => gauges.filter((gauge) => placesOf(gauge).includes(placesOf(where)[0])),
    clickable: (pick, subject) => clickable(scene, pick, subject),
    asking: (gauge) => asking(scene, gauge),
    named: (text, hints) => named(lexicon, read, text, hints),
    act: (action, event) => table.act(action, event),
    waitFor: (answer) => table.busyWith(answer),
    pick: (picks) => {
      picking.picks = picks;
      table.draw();
      if (document.querySelector(":focus-visible")) focusPlayable();
    },
    cancel: () => {
      picking.reset();
      table.draw();
    },
  };
  return scene;
}
