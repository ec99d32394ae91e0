// From declared actions to clicks. An action is a path of picks: a piece or card, then its areas.
// A pick is `{what, id, area}`; `what` is "piece", "card", "area" or "seat".

import { capital } from "./dom.js";

const WHAT = { figure: "piece", token: "piece", card: "card" };

export const keyOf = ({ what, id, area }) => `${what}:${id}${area ? `@${area}` : ""}`;

const startsWith = (path, picks) =>
  picks.every((pick, at) => at < path.length && keyOf(path[at]) === keyOf(pick));

/** An action's text, or with `word` its title, from its type's pattern. */
function worded(type, values, word = (name) => values[name]) {
  return type.text
    .replace(/\[([^[\]]*\{(\w+)\}[^[\]]*)\]/g, (_, part, name) => (values[name] ? part : ""))
    .replace(/\{(\w+)\}/g, (_, name) => word(name));
}

/** The names of the fields that are clicked, in order. Any others are chosen by button. */
function clicked(type) {
  const names = [...type.text.matchAll(/\{(\w+)\}/g)].map((match) => match[1]);
  const typed = (test) => names.filter((name) => test(type.fields[name].type));
  const pieces = typed((each) => each in WHAT);
  const places = pieces.map((name) => type.fields[name].at);
  const areas = typed((each) => each === "area").filter((name) => !places.includes(name));
  const path = [...pieces.slice(0, 1), ...areas];
  return path.length ? path : typed((each) => each === "seat").slice(0, 1);
}

function isIn(place, id) {
  const named = (thing) => (thing.name ?? thing.kind) === id;
  return [place.figures, place.tokens, place.cards].some((things) => things.some(named));
}

/** One decision's legal actions, and the picks made so far. */
export class Picking {
  picks = [];

  constructor(lexicon, view, actions) {
    this.lexicon = lexicon;
    this.view = view;
    this.actions = actions.map((action) => this.#withPath(action));
    const menu = this.actions.map((action) => lexicon.types.get(action.type).menu).find(Boolean);
    /** The types of this turn, legal or not. A prompt inside an effect has none. */
    this.menu = menu ? [...lexicon.types.values()].filter((type) => type.menu === menu) : [];
    const own = Object.entries(view.areas).flatMap(([area, { figures }]) =>
      figures.filter((f) => f.owner === view.viewer).map((f) => ({ id: f.kind, area })),
    );
    /** A seat's only figure, which stands for it in a turn's actions that name just an area. */
    this.pawn = menu && own.length === 1 ? { what: "piece", ...own[0] } : null;
    this.reset();
  }

  #withPath(action) {
    const type = this.lexicon.types.get(action.type);
    const asked = this.view.decision.area;
    const path = clicked(type)
      .filter((name) => action.fields[name])
      .map((name) => {
        const [{ type: kind, at }, id] = [type.fields[name], action.fields[name]];
        if (!(kind in WHAT)) return { what: kind, id };
        const implied = asked && isIn(this.view.areas[asked], id) ? asked : null;
        return { what: WHAT[kind], id, area: at ? action.fields[at] || null : implied };
      });
    return { ...action, path, label: this.#label(type, action.fields) };
  }

  #label(type, values) {
    const title = (name) => this.lexicon.title(type.fields[name].type, values[name]);
    return capital(worded(type, values, title));
  }

  /** Start again. If a prompt is only where one piece goes, that piece is picked already. */
  reset() {
    const paths = this.actions.map((action) => action.path).filter((path) => path.length);
    const same = (path) => path.length > 1 && startsWith(path, paths[0].slice(0, 1));
    this.forced = !this.menu.length && paths.length > 0 && paths.every(same);
    this.picks = this.forced ? [paths[0][0]] : [];
  }

  #named(picks) {
    const byPawn = this.pawn && picks.length && keyOf(picks[0]) === keyOf(this.pawn);
    return byPawn ? [picks, picks.slice(1)] : [picks];
  }

  /** The legal actions that begin with these picks, each with the picks that it still needs. */
  after(picks = this.picks) {
    return this.#named(picks).flatMap((named, byPawn) =>
      this.actions
        .filter(({ path }) => startsWith(path, named) && (!byPawn || path[0]?.what === "area"))
        .map((action) => ({ ...action, rest: action.path.slice(named.length) })),
    );
  }

  /** The picks so far and this one. Only an area continues a path; all else begins one. */
  with(pick) {
    return pick.what === "area" ? [...this.picks, pick] : [pick];
  }

  /** The legal actions that a click on this would lead towards. */
  through(pick) {
    return this.after(this.with(pick));
  }

  /** The turn's types that these picks fit, with the values so far and whether that is all. */
  #fitting(picks) {
    return this.#named(picks).flatMap((named, byPawn) =>
      this.menu.flatMap((type) => {
        const [names, values] = [clicked(type), {}];
        const fits = named.every((pick, at) => {
          const field = type.fields[names[at]];
          if (!field || (WHAT[field.type] ?? field.type) !== pick.what) return false;
          if (field.at) values[field.at] = pick.area ?? "";
          values[names[at]] = pick.id;
          return Boolean(field.at || !pick.area);
        });
        const start = type.fields[names[0]]?.type;
        if (!fits || (byPawn && start !== "area")) return [];
        return [{ type, values, whole: named.length === names.length }];
      }),
    );
  }

  /** Whether some action of this turn, legal or not, would go on from these picks to an area. */
  couldContinue(picks) {
    return this.#fitting(picks).some(({ whole }) => !whole);
  }

  /** The illegal actions that these picks would mean, to ask why not. */
  attempts(picks) {
    const complete = this.after(picks).filter(({ rest }) => !rest.length);
    const legal = new Set(complete.map((action) => action.type));
    const fitting = this.#fitting(picks).filter(
      ({ type, whole }) => whole && !legal.has(type.text),
    );
    const tried = fitting.map(({ type, values }) => {
      const sibling = this.actions.find((action) => action.type === type.text)?.fields;
      const needed = [...type.text.replace(/\[.*?\]/g, "").matchAll(/\{(\w+)\}/g)];
      for (const [, name] of needed) values[name] ??= sibling?.[name];
      return needed.every(([, name]) => values[name]) ? { type, values } : null;
    });
    return tried.filter(Boolean).map(({ type, values }) => ({
      text: worded(type, values),
      label: this.#label(type, values),
    }));
  }

  /** What has no place on the board, and so is a button. */
  get buttons() {
    return this.actions.filter(({ path }) => !path.length || path[0].what === "seat");
  }

  /** The distinct first picks of the legal actions. */
  get sources() {
    const firsts = this.actions.map(({ path }) => path[0]).filter(Boolean);
    return [...new Map(firsts.map((pick) => [keyOf(pick), pick])).values()];
  }
}
