// How a number or a line of the log came about, and why an action is refused.

import { call } from "./api.js";
import { h } from "./dom.js";
import { openNote } from "./note.js";

const signed = (text) => text.replace(/^-/, "−");
const hasRule = (part) => part.rule !== "" || part.parts.some(hasRule);

/** A part's row, and those of its own parts. Those with no rule in them start folded. */
function rows(scene, part, depth) {
  const inner = part.parts.flatMap((each) => rows(scene, each, depth + 1));
  const fold = (open) => {
    toggle.ariaExpanded = String(open);
    for (const row of inner) row.classList.toggle(`folded-${Math.min(depth, 3)}`, !open);
  };
  const onclick = () => fold(toggle.ariaExpanded === "false");
  const toggle = h("button.fold", { onclick, "aria-label": "Unfold" });
  fold(hasRule(part));
  const about = part.about ? [[part.about.kind, part.about.id]] : [];
  const value = signed(part.text);
  const row = h(
    "tr",
    { class: [part.role, part.suppressed && "silenced", depth > 0 && "inner"] },
    h(
      "th",
      { scope: "row", style: { "--depth": depth } },
      inner.length > 0 && toggle,
      scene.named(part.label, { about }),
    ),
    h("td", {}, part.line === null ? value : lineButton(scene, part.line, value)),
  );
  return [row, ...inner];
}

/** Its parts as a sum, and then whatever else it took into account. */
function tree(scene, { hook, text, parts }) {
  const [inputs, terms] = [true, false].map((wanted) =>
    parts.filter(({ role }) => (role === "input") === wanted).map((part) => rows(scene, part, 0)),
  );
  if (hook === "line") return [h("p", {}, scene.named(text)), h("table.sum.tree", {}, inputs)];
  const total = h("tr.total", {}, h("th", { scope: "row" }, "In all"), h("td", {}, signed(text)));
  return [
    h("table.sum.tree", {}, terms, total),
    inputs.length > 0 && [h("h3", {}, "It also depends on"), h("table.sum.tree", {}, inputs)],
  ];
}

/** Open a note on any query. `after` goes below its tree. */
export async function explain(scene, anchor, title, hook, given, after) {
  const asked = { id: scene.status.id, seat: scene.view.viewer, at: scene.at };
  if (hook !== "line" && hook !== "count") asked.line = scene.line;
  const answer = await scene.waitFor(call("game.explain", { ...asked, hook, arguments: given }));
  openNote(anchor, title, tree(scene, answer), after);
}

export const explainLine = (scene, anchor, index) =>
  explain(scene, anchor, "As things stood", "line", { index });

function lineButton(scene, index, text) {
  const onclick = (event) => explainLine(scene, event.currentTarget, index);
  return h("button.gauge", { onclick, title: "Why?" }, h("b", {}, text));
}

/** Attributes for a number that can be asked about. */
export function asking(scene, { label, hook, arguments: given, seat, area }) {
  const { lexicon } = scene;
  const where = [seat && lexicon.seat(seat), area && lexicon.area(area)].filter(Boolean);
  const title = where.length ? `${label}: ${where.join(" in ")}` : label;
  return {
    "data-key": `gauge:${label}@${area ?? ""}@${seat ?? ""}`,
    title: "Why?",
    onclick(event) {
      event.stopPropagation();
      return explain(scene, event.currentTarget, title, hook, given);
    },
  };
}

/** `attempts` have their `refusals`. A prompt's own list of options is on the screen already. */
export function refusalList(scene, attempts) {
  const told = ({ text, rule }) => {
    const head = text.indexOf(": ", rule.length) + 2;
    const [title, rest] = rule ? [text.slice(0, head), text.slice(head)] : ["", text];
    return h("p", {}, h("b", {}, title), scene.named(rest));
  };
  // If an expansion refuses one, that is the one that was meant.
  const foreign = ({ plugin }) => plugin !== "" && plugin !== scene.lexicon.rules.game;
  const telling = attempts.filter(({ refusals }) => refusals.some(foreign));
  return (telling.length ? telling : attempts).map(({ title, refusals }) => {
    const reasons = refusals.filter(({ rule }) => scene.picking.isTurn || rule !== "Question");
    const heading = h("h3", {}, `You cannot ${title.charAt(0).toLowerCase()}${title.slice(1)}`);
    return reasons.length > 0 && h("div.refused", {}, heading, reasons.map(told));
  });
}
