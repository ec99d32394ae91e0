// Games to go back to: those that the server keeps, and save files.

import { addressOf } from "./address.js";
import { call, readText, site } from "./api.js";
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

/** The position that a file holds. Anything else is for the service to judge as a save. */
function positionIn(text) {
  try {
    const data = JSON.parse(text);
    return "game" in data && !("meeplug" in data) ? data : null;
  } catch {
    return null;
  }
}

async function open(text) {
  const position = positionIn(text);
  try {
    return await (position
      ? call("position.start", { position })
      : call("game.load", { save: text }));
  } catch (error) {
    if (site) error.message = error.message.replace(/; install that.*/, ", which this site lacks.");
    throw error;
  }
}

export function loadButton(label) {
  return fileButton(label, ".json", async (file) => {
    location.hash = addressOf((await open(await readText(file))).id);
  });
}

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

function summary({ id, status, changed, seats: titles, options, seed }) {
  const stage = status.over ? "Finished" : `Round ${status.round}`;
  const seats = status.seats.map((seat) => `${titles[seat]}${status.bots[seat] ? " (bot)" : ""}`);
  const named = !/-[0-9a-f]{8}$/.test(id) && `${id}.json`;
  const settings = Object.entries(options).map(([name, value]) => `${spaced(name)}: ${value}`);
  const facts = [stage, changed && WHEN.format(changed * 1000), status.invited && "with links"];
  const lines = [[named, ...facts], [seats.join(", ")], [...settings, seed && `Seed ${seed}`]];
  return lines.map((parts) => h("small", {}, parts.filter(Boolean).join(" · ")));
}

export async function listSaved(element, limit = MOST_LISTED) {
  const [games, count] = await Promise.all([call("game.list", { limit }), call("game.count")]);
  const rows = games.map((listed) => {
    const { id, status, error, titles } = listed;
    const name = status
      ? [status.game, ...status.expansions].map((p) => titles[p]).join(" + ")
      : id;
    const remove = ({ currentTarget }) =>
      confirmAt(currentTarget, name, "This cannot be undone.", "Delete the game", async () => {
        await call("game.close", { id });
        await listSaved(element, limit);
        element.focus();
      });
    const words = [h("b", {}, name), status ? summary(listed) : h("small", {}, error)];
    return h(
      "li",
      {},
      h(status ? "a" : "span", { href: status && addressOf(id) }, words),
      h("button.link", { onclick: remove, "aria-label": `Delete ${name}` }, "Delete"),
    );
  });
  const onclick = () => listSaved(element, limit + MOST_LISTED).then(() => element.focus());
  const more = h("button", { onclick }, `Show more: ${count - games.length} are older`);
  const none =
    !rows.length && h("li.quiet", {}, site?.keeping ?? "Games are kept here after every action.");
  fill(element, rows, none, count > games.length && h("li", {}, more));
}
