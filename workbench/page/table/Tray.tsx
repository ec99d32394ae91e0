// Below the map: the viewer's stock and hand, and the cards that lie open for all.

import type { ComponentChildren } from "preact";
import type { Belongings } from "protocol";
import { isHand } from "../game/lexicon";
import { cardsIn, IN_PLAY, isSame, keyOf, type Pick } from "../game/picks";
import type { Scene } from "../game/scene";
import { current, isNarrow } from "../store";
import { CardChip, Chip, cardChips } from "./Pieces";

const MOST_ON_SHOW = 8; // cards of an open pile

const Shelf = ({
  name,
  title,
  children,
}: {
  name: string;
  title: string;
  children: ComponentChildren[];
}) =>
  children.length > 0 && (
    <section class={`shelf ${name}`} aria-label={title}>
      <h3>{title}</h3>
      <div class="things">{children}</div>
    </section>
  );

/** The words that all of a pick's actions have in common, such as its price. */
function Hint({ pick }: { pick: Pick }) {
  const hints = new Set(
    current()
      .moves.after([pick])
      .map(({ hint }) => hint),
  );
  return <span class="hint">{hints.size === 1 && [...hints]}</span>;
}

/** A piece or card that an action begins with, wherever it may be. */
export function Offered({ pick, isFace }: { pick: Pick; isFace?: boolean }) {
  const { lexicon, view } = current();
  const { sort, id, area, pile } = pick;
  const held = cardsIn(view, pile ?? "hand").filter(({ name }) => name === id);
  const other = pile && pile !== "hand" && lexicon.entry(pile, "pile").title;
  const place = area ? lexicon.area(area) : other;
  const words = (
    <>
      {place && <span class="hint">in {place}</span>}
      <Hint pick={pick} />
    </>
  );
  if (sort === "card")
    return (
      <CardChip card={{ name: id }} {...{ area, pile, isFace }} copies={area ? 1 : held.length}>
        {words}
      </CardChip>
    );
  const there = view.areas[area ?? ""]?.figures.filter(({ kind }) => kind === id) ?? [];
  const entry = lexicon.entry(id, sort);
  return (
    <Chip {...{ entry, area }} owner={there[0]?.owner ?? entry.owner} figures={there}>
      {words}
    </Chip>
  );
}

/** The piles whose cards are laid out: the viewer's hands, and a small open one such as a market. */
function spread({ lexicon, view }: Scene, own: Belongings | undefined) {
  const hands = Object.entries(own?.piles ?? {}).filter(
    ([id]) => id === "hand" || isHand(lexicon.entry(id, "pile")),
  );
  const open = Object.entries(view.table.piles).filter(
    ([id, { count }]) => count <= MOST_ON_SHOW && !/discard/.test(id),
  );
  const shelves = [...hands, ...open].map(([id, { cards }]) => ({
    pile: id,
    title: lexicon.entry(id, "pile").title,
    cards: cards ?? [],
  }));
  // A seat with no hand has room here for the cards that it has in play.
  return hands.length
    ? shelves
    : [{ pile: IN_PLAY, title: "Cards", cards: own?.cards ?? [] }, ...shelves];
}

/** The picks that the map, the seats and the strip show. */
function drawnElsewhere({ view }: Scene): Pick[] {
  const places = [
    ...Object.entries(view.areas),
    ...[...Object.values(view.seats), view.table].map((each) => [null, each] as const),
  ];
  return places.flatMap(([area, place]) => [
    ...place.cards.map(({ name }): Pick => ({ sort: "card", id: name, area, pile: IN_PLAY })),
    ...[...place.tokens, ...("figures" in place ? place.figures : [])].map(
      ({ kind }): Pick => ({ sort: "token", id: kind, area }),
    ),
  ]);
}

export function Tray() {
  const scene = current();
  const { lexicon, view, moves, play, status } = scene;
  const own = view.seats[view.viewer ?? ""];
  const stock = Object.entries(own?.stock ?? {}).filter(([kind]) => kind !== view.viewer);
  const shelves = spread(scene, own);
  const shown = [
    ...drawnElsewhere(scene),
    ...stock.map(([id]): Pick => ({ sort: "figure", id })),
    ...shelves.flatMap(({ pile, cards }) =>
      cards.map(({ name }): Pick => ({ sort: "card", id: name, pile })),
    ),
  ];
  const offers = moves
    .next([])
    .filter((pick) => !["area", "seat"].includes(pick.sort) && !shown.some((p) => isSame(p, pick)));
  return (
    <div class={play.secrets.hasSeveral(status) || view.viewer ? "tray" : "tray watched"}>
      <Shelf name="offers" title="On offer">
        {offers.map((pick) => (
          <Offered key={`${keyOf(pick)} ${pick.pile}`} pick={pick} isFace />
        ))}
      </Shelf>
      <Shelf name="stock" title="Stock">
        {stock.map(([id, count]) => (
          <Chip key={id} entry={lexicon.piece(id)} owner={view.viewer} count={count}>
            <Hint pick={{ sort: "figure", id }} />
          </Chip>
        ))}
      </Shelf>
      {shelves.map(({ pile, title, cards }) => (
        <Shelf key={title} name="hand" title={title}>
          {cardChips(cards, { pile, isFace: true })}
        </Shelf>
      ))}
      {isNarrow.matches && !stock.length && shelves.every(({ cards }) => !cards.length) && (
        <p class="quiet">You hold nothing.</p>
      )}
    </div>
  );
}
