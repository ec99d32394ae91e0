// The bar above the table.

import { site } from "./api.js";
import { brand, h } from "./dom.js";
import { chooseHolds } from "./interrupting.js";
import { invite } from "./invitation.js";
import { openNote } from "./note.js";
import { writeRemark } from "./remarks.js";
import { loadButton, offerSave } from "./saved.js";
import { undo } from "./undo.js";

/** Milliseconds between the bots' moves, and between the parts of a long story. */
export const PACES = { Paused: null, Slow: 1800, Steady: 800, Fast: 200, Instant: 0 };

const HELP = [
  ["Play", "Click a highlighted piece or card, then a highlighted area."],
  ["Why not?", "Click a target that is not highlighted, to read the rule that forbids it."],
  ["Why?", "Click an underlined number, or the ? after a line of the log, to unfold it."],
  ["What is it?", "Click a piece, a card, a seat or a name. If that picks it up, click it again."],
  ["Touch", "A tap only reads or picks up. A button in its note acts. Pinch the map to zoom."],
  ["Shapes", "Each seat has a shape of its own. Figures are solid, and tokens hollow."],
  ["Keys", "Arrows go between highlights, Enter clicks, Escape cancels. Tab reaches the rest."],
];

function help(anchor) {
  const lines = HELP.map(([topic, text]) => h("p", {}, h("b", {}, `${topic} `), text));
  openNote(anchor, "At the table", lines);
}

export function toolbar(table) {
  const { lexicon, id, secrets } = table;
  const { guest } = secrets;
  const [game, ...others] = lexicon.rules.plugins.map((plugin) => plugin.title);
  const options = Object.keys(PACES).map((name) => h("option", {}, name));
  const pace = h("select", { onchange: () => table.setPace(pace.value) }, options);
  const tool = (label, use) => {
    const onclick = (event) => event.detail > 1 || use(event.currentTarget);
    return h("button", { onclick }, label);
  };
  const back = tool("Undo", (anchor) => undo(table, anchor));
  const hide = tool("Hide hand", () => table.dropCurtain());
  const hold = tool("Hold ready", (anchor) => chooseHolds(table, beside(anchor)));
  const replay = tool("Replay", () => table.replay(table.at === null ? 0 : null));
  // On a narrow screen these are behind a button, which a note then opens beside.
  const beside = (anchor) => (more.checkVisibility() ? more : anchor);
  const botsPause = () => PACES[table.pace] ?? PACES.Steady;
  const rest = h(
    "div.tools",
    { onclick: ({ target }) => target.matches("button, a") && (more.ariaExpanded = "false") },
    h("label", {}, "Pace ", pace),
    replay,
    hold,
    tool("Note", (anchor) => writeRemark(table, beside(anchor))),
    !guest && [
      !site && tool("Invite", (anchor) => invite(table, beside(anchor), botsPause())),
      tool("Save", (anchor) => offerSave(beside(anchor), id)),
      loadButton("Load"),
      h("a.button", { href: "#" }, "New game"),
    ],
    tool("Help", (anchor) => help(beside(anchor))),
  );
  const toggle = () => (more.ariaExpanded = String(more.ariaExpanded !== "true"));
  const more = h("button.more", { onclick: toggle, "aria-expanded": "false" }, "Menu");
  const titles = [game, others.map((title) => h("span.with", {}, ` + ${title}`))];
  const who =
    guest && h("span.you", {}, guest.seat ? `You are ${lexicon.seat(guest.seat)}` : "Watching");
  const element = h(
    "header.bar",
    {},
    brand(guest ? null : "#"),
    h("h1", {}, titles),
    who,
    hide,
    back,
    more,
    rest,
  );

  function draw({ status, at, interruptions }) {
    hold.hidden = !interruptions;
    pace.value = table.pace;
    hide.hidden = !secrets.isLifted(status);
    back.hidden = guest ? !guest.seat : status.invited;
    back.disabled = !status.history || at !== null || status.seats.every((s) => status.bots[s]);
    replay.disabled = !status.history;
    replay.setAttribute("aria-pressed", at !== null);
  }

  return { element, draw };
}
