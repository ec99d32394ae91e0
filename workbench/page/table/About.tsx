// What the notes say of a thing: a piece, a card, an area, a seat, or the piles.

import type { About, Belongings, Card, Entry, Figure, Gauge } from "protocol";
import type { Pick } from "../game/picks";
import { gaugesOn, type Scene } from "../game/scene";
import { call } from "../service/api";
import { current, type Note } from "../store";
import { openNote } from "../ui/Note";
import { joined, listed, spaced } from "../words";
import { Contents } from "./Area";
import { tags } from "./Gauges";
import { Picture } from "./Icon";
import { cardChips, Provenance, printed } from "./Pieces";
import { Named, Wording } from "./Words";

/** The thing that a pick stands for. */
export interface Subject {
  entry: Entry;
  owner?: string | null;
  figure?: Figure;
  card?: Partial<Card>;
  isInPlay?: boolean;
}

type Reading = { title: string; body: Note["body"] };

/** An entry in one paragraph. */
export const Summary = ({ entry, title = entry.title }: { entry: Entry; title?: string }) => (
  <p>
    <b>{title}</b>
    {entry.description && ": "}
    <Wording text={entry.description} />
  </p>
);

const summaries = (marks: string[] = []) =>
  marks.map((id) => <Summary key={id} entry={current().lexicon.entry(id, "mark")} />);

/** The cards in play that have singled out a figure, or the figures that a card has. */
function Ties({ figure, card }: Subject) {
  const { lexicon, view } = current();
  const cards = [...Object.values(view.areas), ...Object.values(view.seats), view.table].flatMap(
    (place) => place.cards,
  );
  const by = cards.filter(({ memory }) => figure && memory.includes(figure.id));
  const chosen = Object.entries(view.areas).flatMap(([area, { figures }]) =>
    figures
      .filter(({ id }) => card?.memory?.includes(id))
      .map(({ kind }) => `${lexicon.piece(kind).title} in ${lexicon.area(area)}`),
  );
  const held = (view.held[card?.id ?? ""] ?? []).map(({ kind }) => lexicon.piece(kind).title);
  const told = (start: string, names: string[]) =>
    names.length > 0 && (
      <p>
        <Named text={`${start} ${listed(names)}.`} />
      </p>
    );
  return (
    <>
      {told(
        "Singled out by",
        by.map(({ name, kind }) => lexicon.entry(name, kind).title),
      )}
      {told("It singles out", chosen)}
      {told("It holds:", held)}
    </>
  );
}

/** A figure, token, card or seat. `inForce` are its gauges, if it is in play. */
function Thing({ inForce = [], ...subject }: Subject & { inForce?: Gauge[] }) {
  const { lexicon } = current();
  const { entry, owner, figure } = subject;
  const { description, generated = description, changed_by: changer } = entry;
  const gauges = [...(figure ? gaugesOn(current(), { figure: figure.id }) : []), ...inForce];
  const isRestated = entry.kind === "seat" || inForce.some((gauge) => gauge.printed !== null);
  const numbers = printed(entry).filter(
    (text) => !isRestated && !gauges.some(({ label }) => text.startsWith(`${label} `)),
  );
  return (
    <>
      <Picture entry={entry} />
      <p class="quiet">
        {joined([
          spaced(entry.kind),
          owner && owner !== entry.id && lexicon.seat(owner),
          ...numbers,
        ])}
      </p>
      <div class="row in-force">{tags(gauges)}</div>
      <p dir="auto">
        <Wording text={description} />
      </p>
      {generated !== description && (
        <details>
          <summary>As the rules play it</summary>
          <p>{generated || "Nothing."}</p>
        </details>
      )}
      {entry.flavour && (
        <p class="quiet" dir="auto">
          <i>
            <Wording text={entry.flavour} />
          </i>
        </p>
      )}
      <Ties {...subject} />
      {summaries(figure?.marks)}
      {entry.plugin && (
        <p class="origin">
          From {lexicon.plugin(entry.plugin)}
          {changer && `, changed by ${lexicon.plugin(changer)}`}
          <Provenance entry={entry} />
        </p>
      )}
    </>
  );
}

/** All that is in an area, at full size, with the text of each card there. */
function Place({ id }: { id: string }) {
  const { lexicon, view } = current();
  const [area, { description = "" } = {}] = [view.areas[id], lexicon.areas.get(id)];
  return (
    <>
      {area && <Contents id={id} />}
      {area?.cards.map(({ id, name, kind }) => (
        <Summary key={id} entry={lexicon.entry(name, kind)} />
      ))}
      <p>
        <Wording text={description} />
      </p>
      {summaries(area?.marks)}
      {area?.links[0] && <p class="quiet">Next to {listed(area.links.map(lexicon.area))}.</p>}
    </>
  );
}

/** Counters; piles, with the cards that may be seen; and stock. */
export function Holdings({ counters = {}, piles = {}, stock = {} }: Partial<Belongings>) {
  const { lexicon } = current();
  const line = (entry: Entry, value: number) => (
    <p class="line">
      <span>{entry.title}</span>
      <b>{value}</b>
    </p>
  );
  const left = Object.entries(stock)
    .filter(([, count]) => count > 0)
    .map(([id, count]) => `${lexicon.piece(id).title} ×${count}`);
  return (
    <>
      {Object.entries(counters).map(([id, value]) => line(lexicon.entry(id, "counter"), value))}
      {Object.entries(piles).map(([id, { count, cards, known = [] }]) => (
        <div key={id}>
          {line(lexicon.entry(id, "pile"), count)}
          <div class="row">{cardChips(cards ?? known, { isListed: true })}</div>
        </div>
      ))}
      {left.length > 0 && <p class="quiet">In stock: {listed(left)}.</p>}
    </>
  );
}

function aboutEntry({ lexicon, view }: Scene, { kind, id }: About): Reading {
  if (kind === "area") return { title: lexicon.area(id), body: () => <Place id={id} /> };
  const entry = lexicon.entry(id, kind);
  // What else goes by a seat's id, such as its dial.
  const namesakes = lexicon.rules.content.filter(
    (each) => each.id === id && each !== entry && each.description,
  );
  const seat = () => (
    <>
      {namesakes.map((each) => (
        <div key={each.kind}>
          <Summary entry={each} title={spaced(each.kind)} />
          <Provenance entry={each} />
        </div>
      ))}
      <Holdings {...view.seats[id]} counters={{}} />
    </>
  );
  return {
    title: entry.title,
    body: () => (
      <>
        <Thing entry={entry} owner={entry.owner} />
        {kind === "seat" && seat()}
      </>
    ),
  };
}

export function readEntry(anchor: Element, about: About): void {
  const { title, body } = aboutEntry(current(), about);
  openNote(anchor, title, body, { scene: current() });
}

/** Something on the table, with the numbers that are in force for it. */
export async function aboutPick(
  scene: Scene,
  { sort, id }: Pick,
  subject?: Subject,
): Promise<Reading> {
  if (!subject) return aboutEntry(scene, { kind: sort, id });
  const piece = subject.isInPlay && (subject.figure ?? subject.card)?.id;
  const { status, view, at, line } = scene;
  const inForce = piece
    ? await call("game.gauges", { id: status.id, seat: view.viewer, at, line, piece })
    : [];
  return { title: subject.entry.title, body: () => <Thing {...subject} inForce={inForce} /> };
}
