// The one note that opens beside whatever was clicked.

import { byKey, fill, h } from "./dom.js";

const note = document.getElementById("note");
const MARGIN = 8;
let opener;

/** An element, or its successor if the table has been redrawn since. */
const current = (element) =>
  element.isConnected ? element : (byKey(element.dataset.key ?? "") ?? element);

/** `anchor` is an element. Escape or a click elsewhere closes the note. */
export function openNote(anchor, title, ...content) {
  if (!note.contains(anchor)) opener = anchor; // a note opened from a note takes its place
  const box = (current(opener).closest(".tile") ?? current(opener)).getBoundingClientRect();
  const close = h("button.close", { onclick: closeNote, "aria-label": "Close" }, "×");
  fill(note, h("h2", { id: "note-title" }, title), content, close);
  if (!note.matches(":popover-open")) note.showPopover();
  note.style.maxHeight = "";
  const { offsetWidth: width, offsetHeight: height } = note;
  const below = box.bottom + MARGIN;
  const top = below + height + MARGIN <= innerHeight ? below : box.top - MARGIN - height;
  const left = Math.min(box.left + (box.width - width) / 2, innerWidth - width - MARGIN);
  note.style.left = `${Math.max(left, MARGIN)}px`;
  note.style.top = `${Math.max(top, MARGIN)}px`;
  note.style.maxHeight = `${innerHeight - Math.max(top, MARGIN) - MARGIN}px`; // it may unfold
  (note.querySelector(".choice") ?? note).focus();
}

export function closeNote() {
  if (!note.matches(":popover-open")) return void fill(note);
  const hadFocus = note.contains(document.activeElement);
  note.hidePopover();
  if (hadFocus) current(opener).focus({ preventScroll: true });
  fill(note); // it may tell of a hand
}

export const openedNote = () => (note.matches(":popover-open") ? note : null);

/** Ask before doing something that shows or loses what cannot be taken back. */
export function confirmAt(anchor, title, warning, label, proceed) {
  const onclick = () => {
    closeNote();
    return proceed();
  };
  openNote(anchor, title, h("p", {}, warning), h("button.primary", { onclick }, label));
}
