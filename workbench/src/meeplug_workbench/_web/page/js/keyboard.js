// Tab reaches everything. The arrow keys go only between what can be played now.

import { closeNote, openedNote } from "./note.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function playable() {
  const all = (openedNote() ?? document).querySelectorAll("button.target, button.choice");
  return [...all].filter((button) => button.checkVisibility() && !button.closest("[inert]"));
}

export function focusPlayable() {
  playable()[0]?.focus();
}

export function listenToKeys(cancel, signal) {
  function pressed(event) {
    const isHeld = event.repeat && !event.target.matches("textarea");
    if (isHeld && ["Enter", " "].includes(event.key)) return event.preventDefault();
    if (event.key === "Escape") return openedNote() ? closeNote() : cancel();
    const hasOwnArrows = event.target.matches("input, select, textarea, .log");
    if (!(event.key in STEPS) || hasOwnArrows || event.altKey || event.metaKey) return;
    const buttons = playable();
    if (!buttons.length) return;
    const at = buttons.indexOf(document.activeElement);
    buttons.at(at < 0 ? 0 : (at + STEPS[event.key]) % buttons.length).focus();
    event.preventDefault();
  }
  addEventListener("keydown", pressed, { signal });
}
