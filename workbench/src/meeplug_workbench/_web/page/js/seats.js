// Beside the map, the seats; above it, what belongs to the whole table.

import { aboutBelongings } from "./about.js";
import { h, spaced } from "./dom.js";
import { isHand } from "./lexicon.js";
import { openNote } from "./note.js";
import { cardChip, emblem, figureChips, gaugeTag, tokenChips } from "./pieces.js";
import { explain } from "./why.js";

/** A seat's or the table's counters, except any that a gauge already shows. */
function counters(scene, seat, values, gauges) {
  return Object.entries(values).map(([id, value]) => {
    const entry = scene.lexicon.entry(id, "counter");
    if (gauges.some((gauge) => gauge.label === entry.title)) return null;
    const title = `${entry.title}${seat ? ` of ${scene.lexicon.seat(seat)}` : ""}: ${value}`;
    const text = entry.description && h("p.quiet", {}, entry.description);
    const onclick = ({ currentTarget }) =>
      explain(scene, currentTarget, title, "count", { seat, counter: id }, text);
    const attributes = { onclick, "data-key": `counter:${id}@${seat}` };
    return h("button.gauge", attributes, h("span.label", {}, entry.title), h("b", {}, value));
  });
}

function piles(scene, belongings, wanted) {
  return Object.entries(belongings.piles).map(([id, { count }]) => {
    const entry = scene.lexicon.entry(id, "pile");
    const label = h("span.label", {}, entry.title);
    return wanted(entry) && h("span.gauge", {}, label, h("b", {}, count));
  });
}

function possessions(scene, holder, belongings) {
  return [
    belongings.cards.map((card) => cardChip(scene, card)),
    tokenChips(scene, belongings.tokens, null),
    figureChips(scene, scene.view.held[holder] ?? [], null),
  ];
}

export function seatPanels(scene) {
  const { lexicon, view, status } = scene;
  return view.order.map((seat) => {
    const [own, gauges] = [view.seats[seat], scene.gauges({ seat })];
    const tags = (wanted) => gauges.filter(wanted).map((gauge) => gaugeTag(scene, gauge));
    const acting = view.decision?.seat === seat;
    const state = view.winners.includes(seat) ? "wins" : acting && "to act";
    const player = status.bots[seat] ? `${status.bots[seat]} bot` : "person";
    return h(
      "section.seat",
      {
        "aria-label": lexicon.seat(seat),
        class: [state && "acting"],
        style: { "--tint": lexicon.colour(null, seat) },
      },
      h(
        "div.top",
        {},
        h(
          "button.title",
          scene.clickable({ what: "seat", id: seat }),
          emblem(lexicon, seat),
          h("span", {}, lexicon.seat(seat)),
        ),
        state ? h("span.state", {}, state) : h("span.player", {}, player),
        tags((gauge) => gauge.most),
      ),
      h(
        "div.row",
        {},
        counters(scene, seat, own.counters, gauges),
        tags((gauge) => !gauge.most),
        piles(scene, own, isHand),
      ),
      h("div.row.possessions", {}, possessions(scene, seat, own)),
    );
  });
}

function showPiles(scene, anchor) {
  openNote(anchor, "Decks and stock", aboutBelongings(scene, scene.view.table));
}

export function tableStrip(scene) {
  const { lexicon, view } = scene;
  const gauges = scene.gauges({});
  const [phase] = view.phase.split(".");
  const title = view.over ? "Game over" : lexicon.rules.phases[phase] || spaced(phase);
  return [
    h("h2", {}, view.round ? `Round ${view.round}` : "Setup", h("span.phase", {}, title)),
    gauges.map((gauge) => gaugeTag(scene, gauge)),
    gauges.every(({ sign }) => sign) && counters(scene, null, view.table.counters, gauges),
    possessions(scene, "table", view.table),
    h(
      "button.link.piles",
      { onclick: (event) => showPiles(scene, event.currentTarget), "data-key": "piles" },
      "Decks and stock",
    ),
  ];
}
