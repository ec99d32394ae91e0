// What the player has chosen in the set-up form. It outlives a reload, and a visit to a game.
// Nothing of the server's or the site's own is kept here, so the form always follows today's.

import { site } from "../service/api";
import { keptByTab } from "../store";

export type Value = boolean | number | string;

/** Until the page is loaded again, it has the `file` that it came from, and its bytes as `data`. */
export interface AddedPack {
  name: string;
  text: string;
  file?: File;
  data?: string;
}

export interface GameChoices {
  /** Whether each expansion is wanted. */
  ticks: Record<string, boolean>;
  options: Record<string, Value>;
  packs: AddedPack[];
  players: Record<string, string>;
  /** The kind and id of each card that is left out. */
  unticked?: [string, string][];
}

interface Choices {
  game?: string;
  seed?: string;
  games: Record<string, GameChoices>;
}

const key = () => (site ? `setup ${location.pathname}` : "setup"); // sites may share an origin
let recalled: Choices | undefined;

export function choices(): Choices {
  const stored = recalled ?? JSON.parse(keptByTab[key()] ?? "null") ?? { games: {} };
  recalled = stored.games ? stored : fromRelease2(stored);
  return recalled as Choices;
}

export function choicesFor(game: string): GameChoices {
  choices().games[game] ??= { ticks: {}, options: {}, packs: [], players: {} };
  return choices().games[game] as GameChoices;
}

export function remember(): void {
  try {
    const withoutFiles = (_: string, value: AddedPack) =>
      value?.file instanceof File ? { name: value.name, text: value.text } : value;
    keptByTab[key()] = JSON.stringify(choices(), withoutFiles);
  } catch {
    delete keptByTab[key()]; // its packs are more than the browser will keep
  }
}

/** Release 0.2 kept one game's whole form, with a site's own packs and options as they were then. */
function fromRelease2(
  old: GameChoices & { game: string; seed: string; ticked: string[] },
): Choices {
  const { game, seed, ticked, options, players } = old;
  const ticks = Object.fromEntries(ticked.map((id) => [id, true]));
  for (const id in site?.form.options) delete options[id];
  const packs = old.packs.filter(({ name }) => !site?.form.packs.some((own) => own.name === name));
  return { game, seed, games: { [game]: { ticks, options, packs, players } } };
}
