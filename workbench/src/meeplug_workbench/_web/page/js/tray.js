// Below the map: what is asked, and the viewer's stock and hand.

import { groupBy, h, listed } from "./dom.js";
import { isHand } from "./lexicon.js";
import { keyOf } from "./picks.js";
import { cardFace, emblem, stockChip } from "./pieces.js";

const MOST_BUTTONS = 8;

export function choiceButton(scene, action) {
  const onclick = (event) => scene.act(action, event);
  const attributes = { onclick, "data-key": `action:${action.text}` };
  return h("button.choice", attributes, action.title, action.hint && h("small", {}, action.hint));
}

/** The log's last word has the game's own verdict and figures, if it gives any. */
function ending({ lexicon, view, log, guest }) {
  const names = view.winners.map(lexicon.seat);
  const told = log.findLast(({ event }) => event === "game_ended")?.text ?? `${view.ending}.`;
  const verdict = names.length
    ? `${listed(names)} win${names.length > 1 ? "" : "s"}. `
    : "Nobody wins. ";
  const hasVerdict = /\b(wins?|loses?)\b/.test(told.replace(view.ending, ""));
  return [
    view.winners.map((seat) => emblem(lexicon, seat)),
    h("p", {}, h("b", {}, !hasVerdict && verdict, told)),
    !guest && h("a.button.primary", { href: "#" }, "New game"),
  ];
}

/** How to go on, in words. */
function advice(scene) {
  const { lexicon, picking } = scene;
  const [first] = picking.picks;
  if (first) {
    const name = lexicon.title(first.what, first.id);
    if (picking.after().length) return `${name}: click a highlighted area.`;
    return `${name} has nowhere to go. Click an area to see why.`;
  }
  const kinds = [...new Set(picking.sources.map((pick) => pick.what))].filter((k) => k !== "seat");
  const words = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds);
  return words && `Click a highlighted ${words}.`;
}

/** The last thing that happened, while others act or a long story is told. */
function news(scene, table) {
  const { lexicon, view, log, status, line, step } = scene;
  const last = log.findLast(({ heading }) => !heading);
  const turn = line === null && `${lexicon.seat(view.decision.seat)} is to act.`;
  const hint = status.invited && !scene.guest && " To play, open your link under Invite.";
  const skip = () => table.refresh({ unfold: false });
  return [
    last?.seat && emblem(lexicon, last.seat),
    h("p", {}, last?.text, " ", h("span.advice", {}, status.trouble || [turn, hint])),
    step && h("button.choice", { onclick: step, "data-key": "step" }, turn ? "Next move" : "Go on"),
    !turn && h("button", { onclick: skip, "data-key": "skip" }, "Skip"),
  ];
}

export function prompt(scene, table) {
  const { lexicon, view, picking, line } = scene;
  if (line !== null) return news(scene, table);
  if (view.over) return ending(scene);
  if (!view.decision) return h("p", {}, "Nobody is to act.");
  if (!picking.actions.length) return news(scene, table);
  const { seat } = view.decision;
  const cancellable = picking.picks.length > 0 && !picking.forced;
  return [
    emblem(lexicon, seat),
    h(
      "p",
      {},
      h("b", {}, `${lexicon.seat(seat)}: `),
      scene.named(scene.asked.text, { cause: scene.asked.cause }),
      " ",
      h("span.advice", {}, advice(scene)),
    ),
    h(
      "div.choices",
      {},
      cancellable && h("button", { onclick: scene.cancel }, "Cancel"),
      buttons(scene),
    ),
  ];
}

/** A long run of numbers, as for a bid, is one list to pick from. */
function buttons(scene) {
  const all = scene.picking.buttons;
  const numbers = all.filter((action) => /^choose number \d+$/.test(action.text));
  if (numbers.length <= MOST_BUTTONS) return all.map((action) => choiceButton(scene, action));
  const options = numbers.map((action) => h("option", {}, action.text.split(" ").at(-1)));
  const list = h("select", { "aria-label": "Number", "data-key": "number" }, options);
  const onclick = (event) => scene.act(numbers[list.selectedIndex], event);
  const others = all.filter((action) => !numbers.includes(action));
  return [
    list,
    h("button.choice", { onclick, "data-key": "choose" }, "Choose"),
    others.map((action) => choiceButton(scene, action)),
  ];
}

function shelf(name, title, things) {
  const heading = h("h3", {}, title);
  return things.length > 0 && h(`section.shelf.${name}`, {}, heading, h("div.things", {}, things));
}

/** `shown` are the keys of the picks drawn elsewhere. Any other that is legal is offered here. */
export function tray(scene, shown, key) {
  const { lexicon, view, picking } = scene;
  const own = view.seats[view.viewer] ?? { stock: {}, piles: {}, cards: [] };
  const hint = (pick) => {
    const hints = new Set(picking.after([pick]).map((action) => action.hint));
    return hints.size === 1 ? [...hints][0] : "";
  };
  const stock = Object.entries(own.stock).filter(([kind]) => kind !== view.viewer);
  const isHeld = ([id, pile]) => pile.cards && (id === "hand" || isHand(lexicon.entry(id, "pile")));
  const hands = Object.entries(own.piles).filter(isHeld);
  // A seat with no hand has room here for the cards that it has in play.
  const cards = hands.length ? hands.flatMap(([, pile]) => pile.cards) : own.cards;
  const held = [
    ...stock.map(([id]) => keyOf({ what: "piece", id })),
    ...cards.map((card) => keyOf({ what: "card", id: card.name })),
  ];
  const offered = picking.sources.filter((pick) => ![...shown, ...held].includes(keyOf(pick)));
  const offers = offered.map((pick) => {
    const { what, id, area } = pick;
    if (what === "card") return cardFace(scene, { name: id }, 1, area);
    return stockChip(scene, { entry: lexicon.piece(id), area, count: 1 }, hint(pick));
  });
  const pieces = stock.map(([id, count]) => {
    const piece = { entry: lexicon.entry(id, "figure"), owner: view.viewer, count, inStock: true };
    return stockChip(scene, piece, hint({ what: "piece", id }));
  });
  const faces = (some) =>
    [...groupBy(some, (card) => card.name).values()].map((alike) =>
      cardFace(scene, alike[0], alike.length),
    );
  return [
    shelf("offers", "On offer", offers),
    shelf("stock", "Stock", pieces),
    hands.map(([id, pile]) => shelf("hand", lexicon.entry(id, "pile").title, faces(pile.cards))),
    !hands.length && shelf("hand", "Cards", faces(cards)),
    shelf("key", "Key", key),
  ];
}
