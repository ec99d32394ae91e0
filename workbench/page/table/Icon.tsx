// Symbols and pictures. Each seat has a shape as well as a colour.

import type { Entry } from "protocol";
import { isLight, type Lexicon } from "../game/lexicon";
import { call } from "../service/api";
import { current, update } from "../store";
import { classes } from "../ui/controls";

const DISC = "M0-11a11 11 0 0 1 0 22a11 11 0 0 1 0-22z";
const HEADSTONE = "M-10 11V-1a10 10 0 0 1 20 0v12z";
const SEAT_SHAPES = [
  "M-10.5-10.5h21V2Q10.5 8 0 12Q-10.5 8-10.5 2z",
  "M-6-10.5H6L12 0L6 10.5H-6L-12 0z",
  "M0-13L13 0L0 13L-13 0z",
  DISC,
  "M-10-10h20v20h-20z",
  "M0-12L12-3L7.5 11h-15L-12-3z",
  "M-7-10H7l5 20h-24z",
  "M-5-11H5v6h6V5H5v6H-5V5h-6V-5h6z",
];

interface Props {
  seat?: string | null;
  /** A piece, whose symbol it has. A figure is solid and a token hollow. */
  entry?: Entry;
  text?: string | number;
  lexicon?: Lexicon;
}

export function Icon({ seat, entry, lexicon = current().lexicon, text }: Props) {
  const isHollow = entry && entry.kind !== "figure";
  const own = seat && SEAT_SHAPES[lexicon.seatNumber(seat) % SEAT_SHAPES.length];
  const [tint, words] = [
    lexicon.colour(seat, entry),
    String(text ?? (entry ? lexicon.symbol(entry) : "")),
  ];
  const looks = classes(
    "icon",
    isHollow && "hollow",
    isLight(tint) && "light",
    [...words].length > 1 && "pair",
  );
  return (
    <svg class={looks} viewBox="-13 -13 26 26" aria-hidden="true" style={{ "--tint": tint }}>
      <path d={own || (isHollow ? DISC : HEADSTONE)} />
      <text>{words}</text>
    </svg>
  );
}

const fetched = new WeakMap<Lexicon, Map<string, string | undefined>>();

/** A picture's `data:` URL. It is fetched when first wanted, and the page is then drawn again. */
export function pictureOf(name: string): string | undefined {
  const { lexicon, status } = current();
  const known = fetched.get(lexicon) ?? new Map();
  fetched.set(lexicon, known);
  if (!known.has(name)) {
    known.set(name, undefined);
    call("game.picture", { id: status.id, name }).then(
      (address) => known.set(name, address) && update(),
      () => known.delete(name),
    );
  }
  return known.get(name);
}

/** An entry's picture, if it has one, turned clockwise by some degrees. */
export function Picture({ entry, turn = 0 }: { entry: Entry; turn?: number }) {
  const name = current().lexicon.picture(entry);
  return name ? (
    <img class="picture" src={pictureOf(name)} alt="" style={{ rotate: `${turn}deg` }} />
  ) : null;
}
