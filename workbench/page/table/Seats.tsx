// Beside the map, the seats; above it, what belongs to the whole table.

import type { Belongings, Entry } from "protocol";
import { isHand } from "../game/lexicon";
import { gaugesOn } from "../game/scene";
import { current, isNarrow } from "../store";
import { classes } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { groups, joined, spaced } from "../words";
import { Holdings } from "./About";
import { Counters, tags } from "./Gauges";
import { Icon } from "./Icon";
import { Chip, cardChips, Figures, Pickable, TokenChips } from "./Pieces";
import { explain } from "./Why";

const Possessions = ({ holder, of }: { holder: string; of: Belongings }) => (
  <>
    {cardChips(of.cards, { isInPlay: true })}
    <TokenChips tokens={of.tokens} />
    <Figures figures={current().view.held[holder] ?? []} />
  </>
);

function Seat({ seat, own }: { seat: string; own: Belongings }) {
  const { lexicon, view, status } = current();
  const gauges = gaugesOn(current(), { seat });
  const standing = view.winners.includes(seat) ? "wins" : view.decision?.seat === seat && "to act";
  const team = Object.entries(view.teams ?? {}).find(([, seats]) => seats.includes(seat));
  const player = status.bots[seat]
    ? `${status.bots[seat]} bot`
    : seat === view.viewer
      ? "you"
      : "person";
  const hands = Object.entries(own.piles).filter(([id]) => isHand(lexicon.entry(id, "pile")));
  return (
    <section
      class={classes("seat", standing && "acting")}
      aria-label={lexicon.seat(seat)}
      style={{ "--tint": lexicon.colour(seat) }}
    >
      <div class="top">
        <Pickable class="title" pick={{ sort: "seat", id: seat }}>
          <Icon seat={seat} />
          <span>{lexicon.seat(seat)}</span>
        </Pickable>
        {standing && <span class="state">{standing}</span>}
        <span class="player">{joined([team && spaced(team[0]), player])}</span>
        {tags(gauges.filter(({ most }) => most))}
      </div>
      <div class="row">
        <Counters seat={seat} of={own} />
        {tags(gauges.filter(({ most }) => !most))}
        {hands.map(([id, { count }]) => (
          <span key={id} class="gauge">
            <span class="label">{lexicon.entry(id, "pile").title}</span>
            <b>{count}</b>
          </span>
        ))}
      </div>
      <div class="row possessions">
        <Possessions holder={seat} of={own} />
      </div>
    </section>
  );
}

export function Seats() {
  const { view } = current();
  return (
    <div class="seats">
      {view.order.map(
        (seat) => view.seats[seat] && <Seat key={seat} seat={seat} own={view.seats[seat]} />,
      )}
    </div>
  );
}

/** The table's piles, and the name of each symbol and picture on the map. */
function Supplies() {
  const { board, lexicon, view } = current();
  const areas = Object.values(view.areas);
  const pieces = groups(
    areas.flatMap(({ figures, tokens }) => [...figures, ...tokens]),
    ({ kind }) => kind,
  );
  const cards = areas.flatMap((area) => area.cards);
  return (
    <>
      <Holdings {...view.table} />
      {pieces.length + cards.length > 0 && <h3>On the map</h3>}
      <div class="row key">
        {pieces.map(([{ kind, owner }]) => (
          <Chip key={kind} entry={lexicon.piece(kind)} owner={owner} />
        ))}
        {cardChips(cards, { isListed: true })}
      </div>
      {board.terse && <p>A dark label shows where something has just happened.</p>}
    </>
  );
}

/** Every seat's score, for a screen on which the seats are in a drawer. */
function Scores() {
  const { lexicon, view } = current();
  const isScore = ({ kind, values }: Entry) =>
    kind === "counter" && [values.tags].flat().includes("score");
  const score = lexicon.rules.content.find(isScore) ?? lexicon.entry("vp", "counter");
  const scores = view.order.flatMap((seat) => {
    const value = view.seats[seat]?.counters[score.id];
    if (value === undefined) return [];
    const title = `${score.title} of ${lexicon.seat(seat)}: ${value}`;
    const onPress = (anchor: Element) =>
      explain(anchor, title, "count", { seat, counter: score.id });
    return (
      <Button key={seat} class="share" {...{ title, onPress }}>
        <Icon seat={seat} text={value} />
      </Button>
    );
  });
  return (
    scores.length > 0 && (
      <span class="tally">
        <span class="label">{score.title}</span>
        {scores}
      </span>
    )
  );
}

export function Strip() {
  const scene = current();
  const { lexicon, view } = scene;
  const gauges = gaugesOn(scene, {});
  const length = gauges.find(({ label, most }) => label === "Round" && most);
  const [phase = ""] = view.phase.split(".");
  return (
    <div class="strip">
      <h2>
        {view.round ? `Round ${view.round}${length ? ` of ${length.most}` : ""}` : "Setup"}
        <span class="phase">
          {view.over
            ? "Game over"
            : view.round > 0 && (lexicon.rules.phases[phase] || spaced(phase))}
        </span>
      </h2>
      {isNarrow.matches && <Scores />}
      {tags(gauges.filter((gauge) => gauge !== length))}
      {gauges.every((gauge) => view.signs.includes(gauge)) && (
        <Counters seat={null} of={view.table} />
      )}
      <Possessions holder="table" of={view.table} />
      <Button
        class="link piles"
        data-key="piles"
        onPress={(anchor) => openNote(anchor, "Decks and key", () => <Supplies />, { scene })}
      >
        Decks and key
      </Button>
    </div>
  );
}
