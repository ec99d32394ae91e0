// The controls of a replay, with the playtest notes.

import { call } from "./api.js";
import { limitOf } from "./changes.js";
import { fill, h, spaced } from "./dom.js";

export function replayControls(table) {
  const go = (at, unfold) => table.replay(at, unfold);
  const forward = () => go(table.at + (table.scene.line === null), true);
  const slider = h("input", { type: "range", "aria-label": "Actions played" });
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const [place, list] = [h("p"), h("ul.remarks", { "aria-label": "Playtest notes" })];
  const controls = h(
    "div.prompt",
    {},
    place,
    h("button", { onclick: () => go(table.at - 1) }, "Back"),
    slider,
    h("button", { onclick: forward }, "Forward"),
    h("button.primary", { onclick: () => table.replay(null) }, "Return to the game"),
  );
  const limit = h("p.limit");
  const element = h("div.replay", { hidden: true }, controls, limit, list);
  let notes = null; // fetched once in each replay

  function row({ by, at, round, after, text, undone }) {
    const { lexicon, status } = table.scene;
    const who = status.seats.includes(by) ? lexicon.seat(by) : spaced(by);
    const when = `Round ${round}, action ${at}${undone ? ", since undone" : ""}`;
    const link =
      at < status.earliest
        ? h("span.quiet", {}, `${when}${after && `, after “${after}”`}`)
        : h("button.link", { onclick: () => go(at), title: after }, when);
    return h("li", { class: [at === table.at && "here"] }, link, " ", h("b", {}, `${who}: `), text);
  }

  async function drawNotes({ status, guest }) {
    // People who share a screen could read of each other's hands.
    const people = status.seats.filter((seat) => !status.bots[seat]);
    const all = await (notes ??= call("game.notes", { id: table.id }));
    const isPrivate = !guest && !status.invited && !status.over && people.length > 1;
    const shown = all.filter(
      ({ by }) => !isPrivate || by === table.scene.view.viewer || by === "host",
    );
    const held = all.length - shown.length;
    fill(
      list,
      shown.map(row),
      held > 0 && h("li.quiet", {}, `${held} more when the game is over.`),
    );
    list.querySelector(".here")?.scrollIntoView({ block: "nearest" });
  }

  function draw(scene) {
    const { status, at } = scene;
    element.hidden = at === null;
    Object.assign(slider, { min: status.earliest, max: status.history, value: at ?? 0 });
    fill(limit, status.earliest > 0 && limitOf(status));
    place.textContent = `Replay: action ${at} of ${status.history}`;
    if (at !== null) return table.busyWith(drawNotes(scene));
    notes = null;
    fill(list);
  }

  return { element, draw, forget: () => (notes = null) };
}
