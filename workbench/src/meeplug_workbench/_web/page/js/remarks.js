// Playtest notes: pinning one to a move.

import { call, deliver, site } from "./api.js";
import { h, trouble } from "./dom.js";
import { closeNote, openNote } from "./note.js";

export function writeRemark(table, anchor) {
  const { id, scene } = table;
  const seat = scene.view.viewer;
  const draft = `note ${id} ${seat}`; // each person's is kept until it has been pinned
  const attributes = { rows: 4, maxlength: 1000, required: true, "aria-label": "Your note" };
  const oninput = () => (sessionStorage[draft] = text.value);
  const text = h("textarea", { ...attributes, oninput }, sessionStorage[draft]);
  const [pin, state] = [h("button.primary", {}, "Pin the note"), h("p", { role: "alert" })];
  const at = scene.at ?? scene.status.history;
  const onsubmit = async (event) => {
    event.preventDefault();
    const note = { id, seat, at, text: text.value };
    pin.disabled = text.readOnly = true;
    state.textContent = "Waiting for the server…";
    try {
      if (note.text.trim()) await deliver(() => call("game.note", note));
    } catch ({ message }) {
      pin.disabled = text.readOnly = false;
      state.textContent = `The note was not pinned, and its text is kept under Note: ${message}`;
      if (!form.checkVisibility()) trouble(state.textContent);
      return;
    }
    if (sessionStorage[draft] === note.text) delete sessionStorage[draft];
    if (form.checkVisibility()) closeNote();
    table.frame.replay.forget();
    if (!table.signal.aborted) table.draw();
  };
  const reader = site
    ? "It shows in Replay, and is kept in the save."
    : "The host reads it in Replay.";
  const help = h("p.quiet", {}, `It is pinned to this move. ${reader}`);
  const form = h("form.remark", { onsubmit }, text, state, pin);
  openNote(anchor, "A playtest note", help, form);
  text.focus();
}
