// Having the set-up form checked as it is filled in, and starting its game.

import { addressOf } from "../address";
import { Lexicon } from "../game/lexicon";
import { call, patiently, site } from "../service/api";
import { messageOf } from "../service/problems";
import { type Form, state, update, waitFor } from "../store";
import { choices, choicesFor, remember } from "./choices";
import { addPack, isOutdated, readPack } from "./packs";
import { EMPTY, PERSON, Selection } from "./selection";

const OFFERS_CHANGED = "What is on offer has changed. Look over the form, and start again.";

let shown: AbortSignal | undefined;
/** Checks, and the reading of packs, take turns. */
let queue: Promise<unknown> = Promise.resolve();
let isStarting = false;
/** The packs that are being read. If one cannot be, no game starts without it. */
const readings = new Set<Promise<void>>();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return waitFor(done);
}

/** Files may have been edited since the last check, so everything is looked at again. */
async function look(form: Form): Promise<void> {
  form.plugins = await call("plugins.list", {});
  const selection = new Selection(form.plugins);
  if (!selection.game)
    throw new Error("No game is installed. `meeplug list` says how to add them.");
  if (form.lexicon?.rules.game !== selection.game) form.lexicon = null;
  for (const pack of selection.chosen.packs) {
    if (await isOutdated(pack))
      throw new Error(`${pack.name} has changed on disk. Add it again, or remove it.`);
  }
  form.lexicon = new Lexicon(await call("rules.describe", selection.whole()));
  if (selection.chosen.unticked?.length)
    await call("rules.describe", selection.request(form.lexicon.rules));
}

/** Check the form. It is shown until the `signal` that was last given aborts. */
export function check(signal = shown): Promise<void> {
  shown = signal;
  remember();
  return inTurn(async () => {
    const form = { plugins: [], lexicon: null, ...state.form, problem: "", refusal: "" };
    await patiently(() => look(form), signal).catch((error) => {
      form.problem = messageOf(error);
    });
    if (!signal?.aborted) update({ form });
  });
}

/** Add a pack. If it names the game, expansions or options that it needs, those are chosen too. */
export async function add(file: File): Promise<void> {
  const reading = inTurn(async () => {
    const pack = await readPack(file);
    const {
      game,
      requires = [],
      when = {},
    } = await call("pack.needs", { pack: { text: pack.text } });
    const selection = new Selection(state.form?.plugins ?? []);
    if (selection.games.some(({ id }) => id === game)) choices().game = game;
    const chosen = choicesFor(new Selection(selection.plugins).game);
    for (const id of requires) chosen.ticks[id] = true;
    Object.assign(chosen.options, when);
    await addPack(chosen.packs, pack);
  });
  readings.add(reading);
  await Promise.all([reading, check()]).finally(() => readings.delete(reading));
}

export const seed = () => choices().seed ?? site?.form.seed ?? "";

export function seated({ plugins, lexicon }: Form): [string, string][] {
  return lexicon
    ? new Selection(plugins).seating(lexicon.rules).filter(([, player]) => player !== EMPTY)
    : [];
}

/** What keeps the game from starting, if anything. */
export function verdict(form: Form): string {
  const [counts, count] = [form.lexicon?.rules.players ?? [], seated(form).length];
  if (form.problem) return form.problem;
  if (!counts.includes(count))
    return `This takes ${counts[0]} to ${counts.at(-1)} players, not ${count}.`;
  return /^\s*\d{0,15}\s*$/.test(seed()) ? "" : "A seed is up to 15 digits.";
}

export async function start(before: Form): Promise<void> {
  if (isStarting) return;
  isStarting = true;
  const outline = ({ plugins }: Form) =>
    String([new Selection(plugins).game, new Selection(plugins).ticked]);
  try {
    await Promise.all(readings);
    await check();
    const { form } = state;
    if (!form || verdict(form)) return;
    if (outline(form) !== outline(before)) throw new Error(OFFERS_CHANGED);
    const { id } = await call("game.new", {
      ...new Selection(form.plugins).request(form.lexicon?.rules),
      seats: seated(form).map(([seat]) => seat),
      bots: Object.fromEntries(seated(form).filter(([, player]) => player !== PERSON)),
      seed: seed().trim() ? Number(seed()) : null,
    });
    choices().seed = ""; // or the next game would be dealt alike
    remember();
    location.hash = addressOf(id);
  } catch (error) {
    update({ form: state.form && { ...state.form, refusal: messageOf(error) } });
  } finally {
    isStarting = false;
  }
}
