// The bar above the table, and the controls of a replay.

import { call, download } from "./api.js";
import { brand, h } from "./dom.js";
import { confirmAt, openNote } from "./note.js";
import { loadButton } from "./saved.js";

/** Milliseconds between the bots' moves. */
export const PACES = { Paused: null, Slow: 1800, Steady: 800, Fast: 200, Instant: 0 };

const HELP = [
  ["Play", "Click a highlighted piece or card, then a highlighted area."],
  ["Why not?", "Click a target that is not highlighted, to read the rule that forbids it."],
  ["Why?", "Click an underlined number, or the ? after a line of the log, to unfold it."],
  ["What is it?", "Click a piece, a card, a seat or a name. If that picks it up, click it again."],
  ["Shapes", "Each seat has a shape of its own. Figures are solid, and tokens hollow."],
  ["Keys", "Arrows go between highlights, Enter clicks, Escape cancels. Tab reaches the rest."],
];

function help({ currentTarget }) {
  const lines = HELP.map(([topic, text]) => h("p", {}, h("b", {}, `${topic} `), text));
  openNote(currentTarget, "At the table", lines);
}

function save({ currentTarget }, id) {
  const warning =
    "The game is already kept on this computer after every action. " +
    "A save file holds everything: each hand, the order of the decks, and the dice to come.";
  confirmAt(currentTarget, "Save to a file", warning, "Download the save", async () =>
    download(`${id}.json`, await call("game.save", { id })),
  );
}

export function toolbar(table) {
  const { lexicon, id } = table;
  const [game, ...others] = lexicon.rules.plugins.map((plugin) => plugin.title);
  const options = Object.keys(PACES).map((name) =>
    h("option", { selected: name === table.pace }, name),
  );
  const pace = h("select", { onchange: () => table.setPace(pace.value) }, options);
  const bots = h("label", {}, "Bots ", pace);
  const undo = h("button", { onclick: (event) => event.detail > 1 || table.undo() }, "Undo");
  const replay = h(
    "button",
    { onclick: () => table.replay(table.at === null ? 0 : null) },
    "Replay",
  );
  const element = h(
    "header.bar",
    {},
    brand(),
    h(
      "h1",
      {},
      game,
      others.map((title) => h("span.with", {}, ` + ${title}`)),
    ),
    bots,
    undo,
    replay,
    h("button", { onclick: (event) => save(event, id) }, "Save"),
    loadButton("Load"),
    h("a.button", { href: "#" }, "New game"),
    h("button", { onclick: help }, "Help"),
  );
  function draw({ status, at }) {
    pace.value = table.pace;
    bots.hidden = !Object.keys(status.bots).length;
    undo.disabled = !status.history || at !== null || status.seats.every((s) => status.bots[s]);
    replay.disabled = !status.history;
    replay.setAttribute("aria-pressed", at !== null);
  }
  return { element, draw };
}

export function replayControls(table) {
  const go = (at) => table.replay(Math.min(Math.max(at, 0), table.status.history));
  const slider = h("input", { type: "range", "aria-label": "Actions played" });
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const place = h("p");
  const element = h(
    "div.prompt.replay",
    { hidden: true },
    place,
    h("button", { onclick: () => go(table.at - 1) }, "Back"),
    slider,
    h("button", { onclick: () => go(table.at + 1) }, "Forward"),
    h("button.primary", { onclick: () => table.replay(null) }, "Return to the game"),
  );
  function draw({ status, at }) {
    element.hidden = at === null;
    Object.assign(slider, { max: status.history, value: at ?? 0 });
    place.textContent = `Replay: action ${at} of ${status.history}`;
  }
  return { element, draw };
}
