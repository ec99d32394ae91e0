// One area of the map, with all that is in it.

import type { Figure, Place, Tokens } from "protocol";
import { extended, type Move, type Pick } from "../game/picks";
import { current, isTouchScreen, state } from "../store";
import { classes } from "../ui/controls";
import { Button } from "../ui/Note";
import { capital, groups, joined } from "../words";
import { clicked } from "./clicks";
import { AreaGauges } from "./Gauges";
import { MoveButton } from "./Moves";
import { CardChip, cardChips, Figures, Mark, Pickable, standingOf, TokenChips } from "./Pieces";
import { explain } from "./Why";

/** The spot for a piece, if the area has one by the name of its mark or its kind. */
const spotOf = (piece: Figure | Tokens, spots: Place["spots"]) =>
  [...("marks" in piece ? piece.marks : []), piece.kind].find((name) => Object.hasOwn(spots, name));

/** What lies face down in an area, and each hidden piece that is there or could be. */
function Secrets({ id }: { id: string }) {
  const { lexicon, view } = current();
  const laid = (view.face_down ?? [])
    .filter(({ area }) => area === id)
    .map(({ seat, card }) => [
      <span key="sign" class="sign">
        {joined(["Face down", seat && lexicon.seat(seat)], ", by ")}
      </span>,
      card && <CardChip key="card" card={card} area={id} />,
    ]);
  const hidden = (view.hidden ?? []).filter((piece) =>
    piece.area ? piece.area === id : piece.could_be_in.includes(id),
  );
  const words = hidden.map(
    ({ kind, sort, area }) => lexicon.entry(kind, sort).title + (area ? ", hidden" : "?"),
  );
  return (
    <>
      {laid}
      {[...new Set(words)].map((each) => (
        <span key={each} class="sign">
          {each}
        </span>
      ))}
    </>
  );
}

/** An area's numbers, pieces and cards, but for the pieces that have `spots`. */
export function Contents({ id, spots = {} }: { id: string; spots?: Place["spots"] }) {
  const { figures = [], tokens = [], cards = [] } = current().view.areas[id] ?? {};
  return (
    <div class="contents">
      <AreaGauges area={id} />
      <div class="row figures">
        <Figures figures={figures.filter((each) => !spotOf(each, spots))} area={id} />
        <TokenChips tokens={tokens.filter((each) => !spotOf(each, spots))} area={id} />
      </div>
      <div class="row cards">
        {cardChips(cards, { area: id, isInPlay: true })}
        <Secrets id={id} />
      </div>
    </div>
  );
}

/** What a highlighted area is for, in a word. With a mouse, its only action is a button. */
function Offer({ moves }: { moves: Move[] }) {
  const verb = ({ type }: Move) => type.replace(/( \w+)? [[{].*|\[.*/, "");
  const words = capital([...new Set(moves.map(verb))].join(" / "));
  const complete = moves.filter(({ path }) => !path.length);
  // A pawn's every move has the same price, which is not worth repeating.
  const priced = complete.filter(
    ({ price }) => price && (state.picks.length || !price.startsWith("1 ")),
  );
  // A verb alone would not say which side or number is meant.
  const isPlain = ({ type }: Move) =>
    Object.values(current().lexicon.types.get(type)?.fields ?? {}).every(
      (field) => !["word", "number"].includes(field.type),
    );
  const [only] = moves.length === 1 && !isTouchScreen.matches ? complete.filter(isPlain) : [];
  const warnings = [...new Set(moves.flatMap((move) => move.warnings))];
  return (
    <>
      {only ? (
        <MoveButton action={only} words={words} isWarned />
      ) : (
        <span class="offer">{words}</span>
      )}
      {groups(priced, ({ price }) => price).map(([{ price, title, text }]) => (
        <Button
          key={price}
          class="gauge price"
          onPress={(anchor) => explain(anchor, title, "cost", { action: text })}
        >
          <b>{price}</b>
        </Button>
      ))}
      {warnings.length > 0 && <p class="warning">⚠ {capital(warnings.join("; "))}</p>}
    </>
  );
}

/** `origin` is the point of the drawing that is at the stage's corner. */
export function Area({
  id,
  place,
  origin: [left, top],
}: {
  id: string;
  place: Place;
  origin: [number, number];
}) {
  const { lexicon, view, moves, log } = current();
  const { marks = [], figures = [], tokens = [] } = view.areas[id] ?? {};
  const pick: Pick = { sort: "area", id };
  const [x, y, width, height] = place.box;
  const through = moves.after(extended(state.picks, pick));
  const onClick = (event: MouseEvent) =>
    clicked((event.currentTarget as Element).querySelector(".title") as Element, pick);
  const spots = Object.entries(place.spots).map(([name, [across, down]]) => (
    <div class="spot" key={name} style={{ left: `${across - x}px`, top: `${down - y}px` }}>
      <Figures figures={figures.filter((each) => spotOf(each, place.spots) === name)} area={id} />
      <TokenChips tokens={tokens.filter((each) => spotOf(each, place.spots) === name)} area={id} />
    </div>
  ));
  const isRecent = log.some(
    ({ index, seat, area }) => area === id && index >= state.unread && seat !== view.viewer,
  );
  const box = {
    left: `${x - left}px`,
    top: `${y - top}px`,
    width: `${width}px`,
    height: `${height}px`,
  };
  return (
    // biome-ignore lint/a11y: its title is the button for the keyboard
    <div
      class={classes("tile", standingOf(pick), isRecent && "recent")}
      role="group"
      aria-label={lexicon.area(id)}
      data-area={id}
      style={box}
      onClick={onClick}
    >
      <div class="inside">
        <div class="top">
          <Pickable class="title" pick={pick}>
            {lexicon.area(id)}
          </Pickable>
          {marks.map((mark) => (
            <Mark key={mark} id={mark} area={id} />
          ))}
          {through.length > 0 && <Offer moves={through} />}
        </div>
        <Contents id={id} spots={place.spots} />
      </div>
      {spots}
    </div>
  );
}
