// From declared actions to clicks. An action is a path of picks: a piece or card, then its areas.

import type { Action, ActionType, AreaView, View } from "protocol";
import type { Lexicon } from "./lexicon";

export interface Pick {
  sort: "figure" | "token" | "card" | "mark" | "area" | "seat";
  id: string;
  /** Where a piece or card is, if on the map. */
  area?: string | null;
  /** The ids of a stack's figures. */
  figures?: string[];
  /** The pile that a card is in, if that is known. */
  pile?: string;
}

/** An action with the picks that mean it, or with those that it still needs. */
export type Move = Action & { path: Pick[] };

/** Stands for the pile of a card in play, which an action for a card in any pile cannot mean. */
export const IN_PLAY = "in play";

const PIECES = ["figure", "token", "card"];

export function keyOf({ sort, id, area }: Pick): string {
  const what = sort === "figure" || sort === "token" ? "piece" : sort;
  return `${what}:${id}${area ? `@${area}` : ""}`;
}

export const isSame = (a: Pick, b: Pick) =>
  keyOf(a) === keyOf(b) && (!a.pile || !b.pile || a.pile === b.pile);

const startsWith = (path: Pick[], picks: Pick[]) =>
  picks.every((pick, at) => path[at] && isSame(path[at], pick));

/** The cards that the viewer sees in a pile: their own, or else the table's. */
export const cardsIn = ({ seats, table, viewer }: View, pile: string) =>
  (seats[viewer ?? ""]?.piles[pile] ?? table.piles[pile])?.cards ?? [];

/** Of two stacks of one kind, an action may be for only one. */
export const overlap = (ours: string[] = [], theirs: string[] = []) =>
  !ours.length || !theirs.length || ours.some((id) => theirs.includes(id));

/** The names of the fields that are clicked, in order. Any others are chosen by button. */
function clicked({ text, fields }: ActionType): string[] {
  const names = [...text.matchAll(/\{(\w+)\}/g)].map((match) => match[1] ?? "");
  const typed = (...types: string[]) => names.filter((n) => types.includes(fields[n]?.type ?? ""));
  const pieces = typed(...PIECES);
  const areas = typed("area").filter((name) => !pieces.some((each) => fields[each]?.at === name));
  const path = [...pieces.slice(0, 1), ...areas];
  return path.length ? path : typed("seat").slice(0, 1);
}

const isIn = (place: AreaView | undefined, id: string) =>
  place?.cards.some(({ name }) => name === id) ||
  [...(place?.figures ?? []), ...(place?.tokens ?? [])].some(({ kind }) => kind === id);

/** One decision's legal actions. `isTurn` is false for a prompt inside an effect. */
export class Moves {
  readonly all: Move[];
  /** A seat's only figure, which stands for it in a turn's actions that name just an area. */
  readonly pawn: Pick | undefined;
  /** If every action begins with one piece and goes on, that is picked already. */
  readonly forced: Pick[];

  constructor(
    readonly lexicon: Lexicon,
    readonly view: View,
    actions: Action[],
    readonly isTurn: boolean,
  ) {
    this.all = actions.map((action) => this.withPath(action));
    const own = Object.entries(view.areas).flatMap(([area, { figures }]) =>
      figures
        .filter((f) => f.owner === view.viewer)
        .map((f): Pick => ({ sort: "figure", id: f.kind, area })),
    );
    const hasLoneAreas = this.all.some(({ path }) => path[0]?.sort === "area");
    this.pawn = isTurn && hasLoneAreas && own.length === 1 ? own[0] : undefined;
    const paths = this.all.map(({ path }) => path).filter((path) => path.length);
    const first = paths[0]?.slice(0, 1) ?? [];
    const isForced = !isTurn && paths.every((path) => path.length > 1 && startsWith(path, first));
    this.forced = isForced ? first : [];
  }

  /** An action from the service, legal or not, with the picks that mean it. */
  withPath(action: Action): Move {
    const type = this.lexicon.types.get(action.type);
    const asked = this.view.decision?.area;
    const path = (type ? clicked(type) : []).flatMap((name): Pick[] => {
      const [field, id] = [type?.fields[name], action.fields[name]];
      if (!field || !id) return [];
      const sort = field.type as Pick["sort"];
      if (!PIECES.includes(sort)) return [{ sort, id }];
      const implied = asked && isIn(this.view.areas[asked], id) ? asked : null;
      const holdsIt = (pile: string) => cardsIn(this.view, pile).some(({ name }) => name === id);
      const pile = field.piles.find(holdsIt) ?? field.piles[0];
      return [{ sort, id, pile, area: field.at ? action.fields[field.at] || null : implied }];
    });
    return { ...action, path };
  }

  /** What these picks could mean: themselves, or without the pawn that begins them. */
  readings(picks: Pick[]): Pick[][] {
    return this.pawn && startsWith(picks, [this.pawn]) ? [picks, picks.slice(1)] : [picks];
  }

  /** The legal actions that begin with these picks, each with the picks that it still needs. */
  after(picks: Pick[]): Move[] {
    return this.readings(picks).flatMap((named, byPawn) =>
      this.all
        .filter(({ path }) => startsWith(path, named) && (!byPawn || path[0]?.sort === "area"))
        .filter(({ figures }) => overlap(figures, named[0]?.figures))
        .map((move) => ({ ...move, path: move.path.slice(named.length) })),
    );
  }

  /** The distinct picks that could come after these. */
  next(picks: Pick[]): Pick[] {
    const firsts = this.after(picks).flatMap(({ path }) => path.slice(0, 1));
    return [...new Map(firsts.map((pick) => [`${keyOf(pick)} ${pick.pile}`, pick])).values()];
  }

  /** What has no place on the board, and so is a button. */
  get buttons(): Move[] {
    return this.all.filter(({ path }) => !path[0] || path[0].sort === "seat");
  }
}

/** Some picks and one more. Only an area continues a path; all else begins one. */
export const extended = (picks: Pick[], pick: Pick) =>
  pick.sort === "area" ? [...picks, pick] : [pick];
