// Games to go back to: those that the server keeps, and save files.

import { addressOf } from "./address.js";
import { bytesOf, call, download, site } from "./api.js";
import { fill, h, spaced, trouble } from "./dom.js";
import { confirmAt, openNote } from "./note.js";

const MOST_LISTED = 12;
const LARGEST = 6; // in MB; as base64, it fills a message to the service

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

/** A site's visitor can install nothing. */
function forVisitors(message) {
  if (!site) return message;
  return message.replace(/; install that.*/, ", which this site lacks.").replace(/ Install .*/, "");
}

export function loadButton(label) {
  return fileButton(label, ".json", async (file) => {
    const data = await bytesOf(file, LARGEST);
    await call("game.open", { data }).then(
      ({ id }) => (location.hash = addressOf(id)),
      ({ message }) => trouble(forVisitors(message)),
    );
  });
}

export function offerSave(anchor, id) {
  const warning =
    `${site?.keeping ?? "The game is already kept on this computer after every action."} ` +
    "A save file holds everything: each hand, the order of the decks, and the dice to come.";
  confirmAt(anchor, "Save to a file", warning, "Download the save", async () =>
    download(`${id}.json`, await call("game.save", { id })),
  );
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

/** Notes are otherwise read in Replay, which needs the game. */
function showNotes(anchor, id) {
  const row = ({ by, round, after, text, undone }) => {
    const facts = [`Round ${round}`, undone && "since undone", after && `after “${after}”`];
    const when = facts.filter(Boolean).join(", ");
    return h("p", {}, h("b", {}, `${spaced(by)}: `), text, h("br"), h("span.quiet", {}, when));
  };
  const none = h("p", {}, "Nobody has made one.");
  return call("game.notes", { id }).then(
    (notes) => openNote(anchor, "Playtest notes", notes.length ? notes.map(row) : none),
    ({ message }) => trouble(forVisitors(message)),
  );
}

function unopened({ id, error }) {
  const lines = forVisitors(error).split("\n");
  const button = (words, label, use) => {
    const onclick = ({ currentTarget }) => use(currentTarget, id);
    return h("button.link", { onclick, "aria-label": `${label} ${id}` }, words);
  };
  return [
    lines.map((line) => h("small", {}, line)),
    button("Download", "Download", offerSave),
    " ",
    button("Notes", "Notes of", showNotes),
  ];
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
    const words = [h("b", {}, name), status ? summary(listed) : unopened(listed)];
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
