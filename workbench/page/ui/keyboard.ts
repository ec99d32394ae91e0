// Tab reaches everything. The arrow keys go only between what can be played now.

import { state, update } from "../store";
import { closeNote } from "./Note";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function keyPressed(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.repeat && ["Enter", " "].includes(event.key) && !target.matches("textarea, input")) {
    event.preventDefault();
  }
  if (event.key === "Escape" && state.note) closeNote();
  else if (event.key === "Escape") update({ picks: state.scene?.moves.forced ?? [] });
  const step = STEPS[event.key];
  if (!step || target.matches("input, select, textarea, .log") || event.altKey || event.metaKey)
    return;
  const within = document.getElementById("note") ?? document;
  const all = [
    ...within.querySelectorAll<HTMLElement>("button.target, button.choice, .prompt select"),
  ];
  const playable = all.filter((button) => button.checkVisibility());
  if (!playable.length) return;
  const at = playable.indexOf(document.activeElement as HTMLElement);
  // The first press goes to the board or the hand, and not to a button such as Pass.
  const first = playable.find((button) => button.matches(".target")) ?? playable[0];
  (at < 0 ? first : playable.at((at + step) % playable.length))?.focus();
  event.preventDefault();
}
