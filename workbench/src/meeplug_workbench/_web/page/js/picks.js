// From declared actions to clicks. An action is a path of picks: a piece or card, then its areas.
// A pick is `{what, id, area}`; `what` is "piece", "card", "mark", "area" or "seat".
// A piece also has its `sort`, which is "figure" or "token", and on the map its `figures` by id.

const WHAT = { figure: "piece", token: "piece", card: "card" };

export const keyOf = ({ what, id, area }) => `${what}:${id}${area ? `@${area}` : ""}`;

const startsWith = (path, picks) =>
  picks.every((pick, at) => at < path.length && keyOf(path[at]) === keyOf(pick));

/** Of two stacks of one kind, an action may be for only one. */
export const overlap = (ours, theirs) =>
  !ours?.length || !theirs?.length || ours.some((id) => theirs.includes(id));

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

  constructor(lexicon, view, actions, isTurn) {
    this.lexicon = lexicon;
    this.view = view;
    this.actions = actions.map((action) => this.withPath(action));
    /** Whether it is a turn, and not a prompt inside an effect. */
    this.isTurn = isTurn;
    const own = Object.entries(view.areas).flatMap(([area, { figures }]) =>
      figures.filter((f) => f.owner === view.viewer).map((f) => ({ id: f.kind, area })),
    );
    /** A seat's only figure, which stands for it in a turn's actions that name just an area. */
    this.pawn = isTurn && own.length === 1 ? { what: "piece", sort: "figure", ...own[0] } : null;
    this.reset();
  }

  /** An action from the server, legal or not, with the picks that mean it. */
  withPath(action) {
    const type = this.lexicon.types.get(action.type);
    const asked = this.view.decision.area;
    const path = clicked(type)
      .filter((name) => action.fields[name])
      .map((name) => {
        const [{ type: kind, at }, id] = [type.fields[name], action.fields[name]];
        if (!(kind in WHAT)) return { what: kind, id };
        const implied = asked && isIn(this.view.areas[asked], id) ? asked : null;
        return { what: WHAT[kind], sort: kind, id, area: at ? action.fields[at] || null : implied };
      });
    return { ...action, path };
  }

  /** Start again. If a prompt is only where one piece goes, that piece is picked already. */
  reset() {
    const paths = this.actions.map((action) => action.path).filter((path) => path.length);
    const same = (path) => path.length > 1 && startsWith(path, paths[0].slice(0, 1));
    this.forced = !this.isTurn && paths.length > 0 && paths.every(same);
    this.picks = this.forced ? [paths[0][0]] : [];
  }

  /** What these picks could mean: themselves, or without the pawn that begins them. */
  readings(picks) {
    const byPawn = this.pawn && picks.length && keyOf(picks[0]) === keyOf(this.pawn);
    return byPawn ? [picks, picks.slice(1)] : [picks];
  }

  /** The legal actions that begin with these picks, each with the picks that it still needs. */
  after(picks = this.picks) {
    return this.readings(picks).flatMap((named, byPawn) =>
      this.actions
        .filter(({ path }) => startsWith(path, named) && (!byPawn || path[0]?.what === "area"))
        .filter(({ figures }) => overlap(figures, named[0]?.figures))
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
