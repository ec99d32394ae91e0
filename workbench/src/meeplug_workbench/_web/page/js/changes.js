// Telling that a game's rules have changed since it was saved.

import { fill, h } from "./dom.js";

/** Why Undo and Replay stop at the status's `earliest`. */
export const limitOf = ({ earliest }) =>
  `Undo and Replay go back only to action ${earliest}, since the game was played under other ` +
  "rules until then. The log and the notes are all kept.";

/** It stays until it is dismissed. This browser then shows it again only for a later change. */
export function changesNotice({ id, secrets }) {
  const element = h("div.changes", { role: "alert" });
  const key = `changes ${id} ${secrets.guest?.seat ?? ""}`;
  let drawn;

  function draw({ status }) {
    const news = JSON.stringify([status.changed_at, status.changes]);
    if (news === drawn) return;
    drawn = news;
    if (!status.changes.length || localStorage[key] === news) return fill(element);
    const onclick = () => {
      fill(element);
      localStorage[key] = news;
    };
    const words = [...status.changes, status.earliest > 0 ? limitOf(status) : ""].join(" ");
    fill(element, h("p", {}, words), h("button", { onclick }, "Got it"));
  }

  return { element, draw };
}
