// Figures, tokens, cards and gauges. Each seat has a shape as well as a colour.
// `scene` is what is being drawn: see scene.js.

import { groupBy, h, spaced, svg } from "./dom.js";
import { colour, isLight } from "./lexicon.js";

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

function icon(shape, tint, text, hollow) {
  const classes = [hollow && "hollow", isLight(tint) && "light", [...text].length > 1 && "pair"];
  return svg(
    "svg.icon",
    { viewBox: "-13 -13 26 26", "aria-hidden": "true", class: classes, style: { "--tint": tint } },
    svg("path", { d: shape }),
    svg("text", {}, text),
  );
}

const shapeOf = (lexicon, seat) => SEAT_SHAPES[lexicon.seatNumber(seat) % SEAT_SHAPES.length];

/** A seat's shape in its colour, with a number or symbol in it if given. */
export function emblem(lexicon, seat, text = "", hollow = false) {
  return icon(shapeOf(lexicon, seat), lexicon.colour(null, seat), String(text), hollow);
}

/** A figure is solid and a token hollow. */
export function pieceIcon(lexicon, entry, owner) {
  const [symbol, isToken] = [lexicon.symbol(entry), entry.kind !== "figure"];
  if (owner) return emblem(lexicon, owner, symbol, isToken);
  return icon(isToken ? DISC : HEADSTONE, lexicon.colour(entry), symbol, isToken);
}

/** With the attributes of a `handle`, it is a button. */
export function markTag(lexicon, mark, handle) {
  const entry = lexicon.entry(mark, "mark");
  const title = [entry.title, entry.description].filter(Boolean).join(": ");
  const attributes = { title, style: { "--tint": colour(entry.colour) ?? "#6b6456" } };
  const symbol = h("span.symbol", { "aria-hidden": "true" }, lexicon.symbol(entry));
  const classes = [entry.symbol && !entry.title.startsWith(entry.symbol) && "has-symbol"];
  const name = h("span.name", {}, entry.title);
  const tag = handle ? "button.mark" : "span.mark";
  return h(tag, { ...handle, ...attributes, class: classes }, symbol, name);
}

function pieceChip(scene, { entry, owner, area, count, figure, figures, inStock }, ...extras) {
  const { lexicon } = scene;
  const whose = owner && owner !== entry.id ? ` of ${lexicon.seat(owner)}` : "";
  const states = (figure?.marks ?? []).map((mark) => lexicon.entry(mark, "mark").title);
  const label = [`${count} ${entry.title}${whose}`, ...states].join(", ");
  const subject = { entry, owner, figure, inPlay: Boolean(area) };
  const sort = entry.kind === "figure" ? "figure" : "token";
  return h(
    entry.kind === "figure" ? "button.chip.figure" : "button.chip",
    {
      ...scene.clickable({ what: "piece", sort, id: entry.id, area, figures }, subject),
      title: label,
    },
    pieceIcon(lexicon, entry, owner),
    h("span.name", {}, entry.title),
    (count !== 1 || inStock) && h("b", {}, `×${count}`),
    extras,
  );
}

/** Figures that look alike are stacked. */
export function figureChips(scene, figures, area) {
  const scale = (figure) => scene.gauges({ figure: figure.id }).find((gauge) => gauge.most);
  const signs = (figure) => scene.gauges({ figure: figure.id }).filter((gauge) => gauge.sign);
  const told = (figure) => signs(figure).map(({ label, value }) => `${label} ${value}`.trim());
  const looks = (f) => [f.owner, f.kind, f.wounds, f.marks, scale(f)?.value, told(f)].join("|");
  const rank = ([figure]) => (figure.owner ? scene.lexicon.seatNumber(figure.owner) : Infinity);
  const stacks = [...groupBy(figures, looks).values()].sort((a, b) => rank(a) - rank(b) || 0);
  return stacks.map((stack) => {
    const [figure, count, figures] = [stack[0], stack.length, stack.map(({ id }) => id)];
    const [entry, gauge] = [scene.lexicon.entry(figure.kind, "figure"), scale(figure)];
    const wounds = figure.wounds > 0 && `${figure.wounds} wound${figure.wounds > 1 ? "s" : ""}`;
    const health = gauge ? `${gauge.value}/${gauge.most}` : wounds;
    return pieceChip(
      scene,
      { entry, owner: figure.owner, area, count, figure, figures },
      health && h("span.health", { title: gauge?.label }, health),
      figure.marks.map((mark) => markTag(scene.lexicon, mark)),
      told(figure).map((words) => h("span.sign", { title: words }, words)),
    );
  });
}

/** A piece in the tray, with a few words such as its price. */
export function stockChip(scene, piece, hint) {
  const chip = pieceChip(scene, piece, h("span.hint", {}, hint));
  chip.classList.toggle("spent", piece.count === 0);
  return chip;
}

/** On the map, the seats' tokens of one kind are told as one tally. */
export function tokenChips(scene, tokens, area) {
  const { lexicon } = scene;
  const tallied = (token) => area && token.owner;
  const loose = tokens
    .filter((token) => !tallied(token))
    .map(({ kind, owner, count }) =>
      pieceChip(scene, { entry: lexicon.entry(kind, "token"), owner, area, count }),
    );
  const tallies = [...groupBy(tokens.filter(tallied), (token) => token.kind)].map(([kind, all]) => {
    const entry = lexicon.entry(kind, "token");
    const shares = all.map(({ owner, count }) => {
      const pick = { what: "piece", sort: "token", id: kind, area };
      const clickable = scene.clickable(pick, { entry, owner });
      const title = `${count} ${entry.title} of ${lexicon.seat(owner)}`;
      return share(lexicon, owner, count, { ...clickable, title }, true);
    });
    return h("span.tally", {}, h("span.label", {}, entry.title), shares);
  });
  return [loose, tallies];
}

function share(lexicon, seat, value, attributes, hollow) {
  const labelled = { ...attributes, "aria-label": attributes.title };
  return h("button.share", labelled, emblem(lexicon, seat, value, hollow));
}

/** Several seats' gauges with one label, such as their strength in an area. */
export function gaugeTallies(scene, gauges) {
  return [...groupBy(gauges, (gauge) => gauge.label)].map(([label, all]) => {
    const shares = all.map((gauge) => {
      const title = `${label} of ${scene.lexicon.seat(gauge.seat)}: ${gauge.value}`;
      return share(scene.lexicon, gauge.seat, gauge.value, { ...scene.asking(gauge), title });
    });
    return h("span.tally", {}, h("span.label", {}, label), shares);
  });
}

/** A ring with one notch for each step of the scale. */
function dial({ value, most }) {
  const notches = Math.min(most, 24);
  const point = (turn) =>
    `${9 * Math.sin(turn * 2 * Math.PI)} ${-9 * Math.cos(turn * 2 * Math.PI)}`;
  const arcs = Array.from({ length: notches }, (_, at) => {
    const [from, to] = [point((at + 0.1) / notches), point((at + 0.9) / notches)];
    const d = `M${from}A9 9 0 ${Number(notches === 1)} 1 ${to}`;
    return svg("path", { d, class: [(at + 1) / notches <= value / most && "reached"] });
  });
  return svg("svg.dial", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, arcs);
}

export function gaugeTag(scene, gauge) {
  const scaled = gauge.most > 0 && typeof gauge.value === "number";
  const differs = (gauge.printed ?? gauge.value) !== gauge.value;
  const tint = colour(gauge.colour);
  const looks = tint && { class: ["tinted"], style: { "--tint": tint } };
  return h(
    gauge.hook ? "button.gauge" : "span.gauge",
    { ...(gauge.hook && scene.asking(gauge)), ...looks },
    scaled && dial(gauge),
    h("span.label", {}, gauge.label),
    gauge.value !== "" && h("b", {}, gauge.value, scaled && h("small", {}, `/${gauge.most}`)),
    differs && h("small", {}, `(printed ${gauge.printed})`),
  );
}

/** An entry's printed numbers and switches, such as "Cost 2" and "Magic". */
export function printed(entry) {
  return Object.entries(entry.values)
    .filter(([, value]) => typeof value === "number" || value === true)
    .filter(([, value], at) => value !== 0 || at === 0) // the first, usually a cost, may be 0
    .map(([name, value]) => (value === true ? spaced(name) : `${spaced(name)} ${value}`));
}

/** The weaker of the two comes first, so that a narrow card never cuts off "stand-in". */
export function provenance({
  provenance: weaker,
  numbers_provenance: numbers,
  effect_provenance: effect,
}) {
  const both = [`${numbers} numbers`, `${effect} effect`];
  const words =
    numbers === effect ? weaker : (weaker === numbers ? both : both.reverse()).join(", ");
  return words && h("span.provenance", { class: [weaker === "stand-in" && "stand-in"] }, words);
}

function cardAttributes(scene, card, area, inPlay) {
  const entry = card.kind
    ? scene.lexicon.entry(card.name, card.kind)
    : scene.lexicon.card(card.name);
  const subject = { entry, owner: card.owner, card, inPlay };
  const clickable = scene.clickable({ what: "card", id: card.name, area }, subject);
  const style = { "--tint": scene.lexicon.colour(entry, card.owner) };
  return [entry, { ...clickable, style }];
}

/** A card in play or in an open pile, by its title. */
export function cardChip(scene, card, area = null, inPlay = true) {
  const [entry, attributes] = cardAttributes(scene, card, area, inPlay);
  const title = `${entry.title} (${entry.provenance}): ${entry.description}`;
  const whose = area && card.owner && emblem(scene.lexicon, card.owner);
  return h("button.card-chip", { ...attributes, title }, whose, h("span", {}, entry.title));
}

/** A card in hand, with its text. */
export function cardFace(scene, card, count, area = null) {
  const [entry, attributes] = cardAttributes(scene, card, area, false);
  const face = h(
    "button.card",
    attributes,
    h("span.heading", {}, h("b", {}, entry.title), count > 1 && h("span.copies", {}, `×${count}`)),
    h("span.printed", {}, printed(entry).join(" · ")),
    h("span.text", {}, entry.description),
    provenance(entry),
  );
  return h("div.sleeve", {}, face);
}
