// What the notes say of a thing: a piece, a card, an area, a seat, or the piles.

import { call } from "./api.js";
import { groupBy, h, listed, spaced } from "./dom.js";
import { cardChip, gaugeTag, printed, provenance } from "./pieces.js";

const line = (label, value) => h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, value));

function marks(lexicon, ids) {
  return ids.map((id) => {
    const { title, description } = lexicon.entry(id, "mark");
    return h("p", {}, h("b", {}, title), description && `: ${description}`);
  });
}

/** An author's own wording, if there is one, has the generated text folded away under it. */
function text({ description, generated = description }) {
  return [
    description && h("p", {}, description),
    generated !== description &&
      h(
        "details",
        {},
        h("summary", {}, "As the rules play it"),
        h("p", {}, generated || "Nothing."),
      ),
  ];
}

/** The cards in play that have singled out a figure, or the figures that a card has. */
function ties({ lexicon, view, named }, { figure, card }) {
  const places = [...Object.values(view.areas), ...Object.values(view.seats), view.table];
  const cards = places.flatMap((place) => place.cards);
  const by = cards.filter(({ memory }) => memory.includes(figure?.id));
  const chosen = Object.entries(view.areas).flatMap(([area, { figures }]) =>
    figures
      .filter(({ id }) => card?.memory?.includes(id))
      .map(({ kind }) => `${lexicon.entry(kind, "figure").title} in ${lexicon.area(area)}`),
  );
  const held = (view.held[card?.id] ?? []).map(({ kind }) => lexicon.entry(kind, "figure").title);
  const titles = by.map(({ name, kind }) => lexicon.entry(name, kind).title);
  const told = (start, names) =>
    names.length > 0 && h("p", {}, named(`${start} ${listed(names)}.`));
  return [told("Singled out by", titles), told("It singles out", chosen), told("It holds:", held)];
}

function origin(lexicon, entry) {
  const changed = entry.changed_by ? `, changed by ${lexicon.plugin(entry.changed_by)}` : "";
  return h("p.origin", {}, `From ${lexicon.plugin(entry.plugin)}${changed}`, provenance(entry));
}

/** A figure, token, card or seat. `inForce` are its gauges, if it is in play. */
function about(scene, subject, inForce = []) {
  const { lexicon } = scene;
  const { entry, owner, figure } = subject;
  const gauges = [...(figure ? scene.gauges({ figure: figure.id }) : []), ...inForce];
  const whose = owner && owner !== entry.id && lexicon.seat(owner);
  const restated = entry.kind === "seat" || inForce.some((gauge) => gauge.printed !== null);
  const labels = gauges.map((gauge) => `${gauge.label} `);
  const numbers = printed(entry).filter((text) => !labels.some((label) => text.startsWith(label)));
  const facts = [spaced(entry.kind), whose, ...(restated ? [] : numbers)];
  const tags = gauges.map((gauge) => gaugeTag(scene, gauge));
  return [
    h("p.quiet", {}, facts.filter(Boolean).join(" · ")),
    h("div.row.in-force", {}, tags),
    text(entry),
    entry.flavour && h("p.quiet", {}, h("i", {}, entry.flavour)),
    ties(scene, subject),
    marks(lexicon, figure?.marks ?? []),
    entry.plugin && origin(lexicon, entry),
  ];
}

function aboutArea({ lexicon, view }, id) {
  const { links, marks: ids, figures } = view.areas[id] ?? { links: [], marks: [], figures: [] };
  const stacks = [...groupBy(figures, (figure) => figure.kind)];
  const here = stacks.map(([kind, all]) => `${lexicon.entry(kind, "figure").title} ×${all.length}`);
  const description = lexicon.areas.get(id)?.description;
  return [
    description && h("p", {}, description),
    marks(lexicon, ids),
    here.length > 0 && h("p.quiet", {}, `Here: ${listed(here)}.`),
    links.length > 0 && h("p.quiet", {}, `Next to ${listed(links.map(lexicon.area))}.`),
  ];
}

/** What else goes by a seat's id, such as its dial. */
function namesakes(lexicon, seat) {
  const others = lexicon.rules.content.filter(({ id, kind }) => id === seat && kind !== "seat");
  return others
    .filter((entry) => entry.description)
    .map(({ kind, description }) => h("p", {}, h("b", {}, `${spaced(kind)}: `), description));
}

/** Piles, with the cards that may be seen; stock; and `counters`, if any are given. */
export function aboutBelongings(scene, { counters = {}, piles, stock }) {
  const { lexicon } = scene;
  const title = (id, kind) => lexicon.entry(id, kind).title;
  const counted = Object.entries(counters).map(([id, value]) => line(title(id, "counter"), value));
  const stacked = Object.entries(piles).map(([id, { count, cards, known = [] }]) => {
    const chips = (cards ?? known).map((card) => cardChip(scene, card, null, false));
    const spread = h("tr", {}, h("td", { colspan: 2 }, h("div.row", {}, chips)));
    return [line(title(id, "pile"), count), chips.length > 0 && spread];
  });
  const left = Object.entries(stock).filter(([, count]) => count > 0);
  const words = left.map(([id, count]) => `${title(id, "figure")} ×${count}`);
  return [
    h("table.sum", {}, counted, stacked),
    words.length > 0 && h("p.quiet", {}, `In stock: ${listed(words)}.`),
  ];
}

/** The title and content of a note on any content, by its kind and id. */
export function aboutEntry(scene, { kind, id }) {
  const { lexicon, view } = scene;
  if (kind === "area") return [lexicon.area(id), aboutArea(scene, id)];
  const entry = lexicon.entry(id, kind);
  if (kind !== "seat") return [entry.title, about(scene, { entry, owner: entry.owner })];
  const { piles = {}, stock = {} } = view.seats[id] ?? {};
  const belongings = aboutBelongings(scene, { piles, stock });
  return [entry.title, [about(scene, { entry }), namesakes(lexicon, id), belongings]];
}

/** The same for something on the table, with the numbers that are in force for it. */
export async function aboutPick(scene, { what, id }, subject) {
  if (!subject) return aboutEntry(scene, { kind: what, id });
  const piece = subject.inPlay && (subject.figure ?? subject.card)?.id;
  const { status, view, at, line } = scene;
  const asked = { id: status.id, seat: view.viewer, at, line, piece };
  const inForce = piece ? await call("game.gauges", asked) : [];
  return [subject.entry.title, about(scene, subject, inForce)];
}
