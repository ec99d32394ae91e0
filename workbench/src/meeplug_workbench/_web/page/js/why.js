// What the notes say: how a number came about, why an action is refused, and what a thing is.

import { groupBy, h, listed, spaced } from "./dom.js";
import { cardChip, gaugeTag, printed, provenance } from "./pieces.js";

// In the order in which they apply.
const CHANGES = { Set: "set to ", Add: "+", AtLeast: "at least ", AtMost: "at most " };
const layer = ({ change: kind }) => Object.keys(CHANGES).indexOf(kind);

function shown(value) {
  if (Array.isArray(value)) return value.map(shown).join(", ") || "nothing";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value?.sentence ?? value ?? "none");
}

function change({ change: kind, value }) {
  return kind === "Add" && value < 0 ? `−${-value}` : `${CHANGES[kind] ?? ""}${shown(value)}`;
}

const line = (label, value, name) =>
  h("tr", { class: [name] }, h("th", { scope: "row" }, label), h("td", {}, value));

/** A number's sum: where it starts, each rule's part with its plugin, and the result. */
export function explanation(lexicon, { base, answers, value }) {
  const parts = answers
    .toSorted((a, b) => layer(a) - layer(b))
    .map((answer) => {
      const origin = `, from ${lexicon.plugin(answer.plugin)}${answer.suppressed ? " (silenced)" : ""}`;
      return line(
        [h("b", {}, answer.rule), h("small", {}, origin)],
        change(answer),
        answer.suppressed && "silenced",
      );
    });
  return [
    h(
      "table.sum",
      {},
      line("Starts as", shown(base)),
      parts,
      line("In all", shown(value), "total"),
    ),
    !parts.length && h("p.quiet", {}, "No rule changes it."),
  ];
}

/** A counter has no hook to ask, so its lines of the log are shown instead. */
export function counterStory(log, seat, entry) {
  const changes = log.filter((l) => l.event === "scored" && l.seat === seat && l.what === entry.id);
  return [
    entry.description && h("p", {}, entry.description),
    changes.map(({ round, text }) => h("p", {}, h("span.quiet", {}, `Round ${round}: `), text)),
    !changes.length && !entry.description && h("p.quiet", {}, "The log tells of no change to it."),
  ];
}

/** `attempts` have their `refusals`. If an expansion refuses one, that is the one that was meant. */
export function refusalList(lexicon, attempts) {
  const foreign = ({ plugin }) => plugin !== "" && plugin !== lexicon.rules.game;
  const refused = attempts.filter(({ refusals }) => refusals.length);
  const telling = refused.filter(({ refusals }) => refusals.some(foreign));
  const told = ({ text, sentence }) =>
    h("p", {}, h("b", {}, text.slice(0, text.length - sentence.length)), sentence);
  return (telling.length ? telling : refused).map(({ label, refusals }) => {
    const heading = h("h3", {}, `You cannot ${label.charAt(0).toLowerCase()}${label.slice(1)}`);
    return h("div.refused", {}, heading, refusals.map(told));
  });
}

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
      h("details", {}, h("summary", {}, "As the rules play it"), h("p", {}, generated || "Nothing.")),
  ];
}

/** A figure, token, card or seat: its numbers, its text, and where those come from. */
export function about(scene, { entry, owner, figure, card }) {
  const { lexicon, view } = scene;
  const gauges = figure ? scene.gauges({ figure: figure.id }) : [];
  const whose = owner && owner !== entry.id && lexicon.seat(owner);
  const labels = gauges.map((gauge) => `${gauge.label} `);
  const numbers = printed(entry).filter((text) => !labels.some((label) => text.startsWith(label)));
  const facts = [spaced(entry.kind), whose, ...(entry.kind === "seat" ? [] : numbers)];
  const tags = gauges.map((gauge) => gaugeTag(scene, gauge));
  const held = (view.held[card?.id] ?? []).map(({ kind }) => lexicon.entry(kind, "figure").title);
  return [
    h("p.quiet", {}, facts.filter(Boolean).join(" · ")),
    h("div.row", {}, tags),
    text(entry),
    held.length > 0 && h("p", {}, `It holds: ${listed(held)}.`),
    marks(lexicon, figure?.marks ?? []),
    entry.plugin && h("p.origin", {}, `From ${lexicon.plugin(entry.plugin)}`, provenance(entry)),
  ];
}

export function aboutArea({ lexicon, view }, id) {
  const { links, marks: ids, figures } = view.areas[id];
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
export function namesakes(lexicon, seat) {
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
    const chips = (cards ?? known).map((card) => cardChip(scene, card));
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
