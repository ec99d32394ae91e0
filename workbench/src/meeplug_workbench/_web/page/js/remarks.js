// Playtest notes: pinning one to a move.

import { call, site } from "./api.js";
import { h } from "./dom.js";
import { closeNote, openNote } from "./note.js";

let draft = ""; // a note that was closed unsent is not lost
let draftBy;

export function writeRemark(table, anchor) {
  const { id, scene } = table;
  const seat = scene.view.viewer;
  if (draftBy !== seat) [draft, draftBy] = ["", seat];
  const attributes = { rows: 4, maxlength: 1000, required: true, "aria-label": "Your note" };
  const text = h("textarea", { ...attributes, oninput: () => (draft = text.value) }, draft);
  const at = scene.at ?? scene.status.history;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (text.value.trim()) await call("game.note", { id, seat, at, text: text.value });
    draft = "";
    closeNote();
    table.frame.replay.forget();
    table.draw();
  };
  const reader = site
    ? "It shows in Replay, and is kept in the save."
    : "The host reads it in Replay.";
  const help = h("p.quiet", {}, `It is pinned to this move. ${reader}`);
  const form = h("form.remark", { onsubmit }, text, h("button.primary", {}, "Pin the note"));
  openNote(anchor, "A playtest note", help, form);
  text.focus();
}
