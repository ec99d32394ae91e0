// Acting out of turn, and choosing the moments at which to be asked.

import { call } from "./api.js";
import { h } from "./dom.js";
import { openNote } from "./note.js";

export function interruptionButtons(table) {
  const { interruptions, view } = table.scene;
  const buttons = (interruptions?.actions ?? []).map(({ text, title }) => {
    const asked = { seat: view.viewer, action: text, since: interruptions.since };
    const onclick = (event) => event.detail > 1 || table.change("game.interrupt", asked);
    return h("button.choice", { onclick, "data-key": `interrupt:${text}` }, `Interrupt: ${title}`);
  });
  return buttons.length > 0 && h("div.choices", {}, buttons);
}

export function chooseHolds(table, anchor) {
  const { interruptions, view, lexicon } = table.scene;
  const held = new Set(interruptions.held);
  const boxes = Object.entries(lexicon.rules.moments).map(([moment, words]) => {
    const onchange = async ({ target }) => {
      if (target.checked) held.add(moment);
      else held.delete(moment);
      const asked = { id: table.id, seat: view.viewer, moments: [...held] };
      await table.busyWith(call("game.hold", asked));
      await table.refresh();
    };
    const box = h("input", { type: "checkbox", onchange });
    box.checked = held.has(moment);
    return h("p", {}, h("label", {}, box, ` Ask me ${words}`));
  });
  const advice = "You are asked whatever cards you have, so the wait tells the others nothing.";
  openNote(anchor, "Hold ready", [boxes, h("p", {}, advice)]);
}
