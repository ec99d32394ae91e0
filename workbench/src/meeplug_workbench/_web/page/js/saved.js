// Games to go back to: those that the server keeps, and save files.

import { call, readText } from "./api.js";
import { fill, h, spaced } from "./dom.js";
import { confirmAt } from "./note.js";

const MOST_LISTED = 12;

/** A button that asks for files, and hands each to `use`. */
export function fileButton(label, accept, use) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = ""; // so that the same file, corrected, can be chosen again
    if (file) await use(file);
  });
  return [h("button", { type: "button", onclick: () => input.click() }, label), input];
}

export function loadButton(label) {
  return fileButton(label, ".json", async (file) => {
    location.hash = (await call("game.load", { save: await readText(file) })).id;
  });
}

export async function listSaved(element, titleOf) {
  const games = await call("game.list", { limit: MOST_LISTED });
  const rows = games.map(({ id, status, error }) => {
    const name = status ? [status.game, ...status.expansions].map(titleOf).join(" + ") : id;
    const remove = ({ currentTarget }) =>
      confirmAt(currentTarget, name, "This cannot be undone.", "Delete the game", async () => {
        await call("game.close", { id });
        await listSaved(element, titleOf);
      });
    const stage = status && (status.over ? "Finished" : `Round ${status.round}`);
    const summary = error ?? `${stage} · ${status.seats.map(spaced).join(", ")}`;
    return h(
      "li",
      {},
      h(
        status ? "a" : "span",
        { href: status && `#${id}` },
        h("b", {}, name),
        h("small", {}, summary),
      ),
      h("button.link", { onclick: remove, "aria-label": `Delete ${name}` }, "Delete"),
    );
  });
  fill(element, rows.length ? rows : h("li.quiet", {}, "Games are kept here after every action."));
}
