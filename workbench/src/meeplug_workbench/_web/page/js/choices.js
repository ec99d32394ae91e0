// What the player has chosen in the set-up form. It outlives a reload, and a visit to a game.
// Nothing of the server's or the site's own is kept here, so the form always follows today's.

import { site } from "./api.js";

const KEPT = site ? `setup ${location.pathname}` : "setup"; // sites may share an origin

/** The `game` and the `seed`, where they have been chosen, and each game's own choices by its id. */
export const choices = recalled();

/** `ticks` says of an expansion whether it is wanted. `packs` are those that the player added. */
export const choicesFor = (game) =>
  (choices.games[game] ??= { ticks: {}, options: {}, packs: [], players: {} });

export function remember() {
  try {
    const withoutFiles = (_, value) =>
      value?.file instanceof File ? { name: value.name, text: value.text } : value;
    sessionStorage[KEPT] = JSON.stringify(choices, withoutFiles);
  } catch {
    sessionStorage.removeItem(KEPT); // its packs are more than the browser will keep
  }
}

function recalled() {
  const kept = JSON.parse(sessionStorage[KEPT] ?? "null") ?? { games: {} };
  return kept.games ? kept : fromRelease2(kept);
}

/** Release 0.2 kept one game's whole form, with a site's own packs and options as they were then. */
function fromRelease2({ game, seed, ticked, options, packs, players }) {
  const ticks = Object.fromEntries(ticked.map((id) => [id, true]));
  for (const id in site?.form.options) delete options[id];
  const added = packs.filter(({ name }) => !site?.form.packs.some((own) => own.name === name));
  return { game, seed, games: { [game]: { ticks, options, packs: added, players } } };
}
