// Text in which the names of cards, pieces, areas and seats can be clicked, to read them.

import { h } from "./dom.js";

const UNNAMED = ["counter", "pile", "mark", "area"];
const FIRST = ["token", "figure", "seat"]; // of several with one title, the last of these is meant
const known = new WeakMap();

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function patternOf(titles) {
  const longestFirst = [...titles].filter(Boolean).sort((a, b) => b.length - a.length);
  const any = longestFirst.map(escaped).join("|");
  return new RegExp(`(?<![\\p{L}\\p{N}])(${any})(?![\\p{L}\\p{N}])`, "u");
}

function namesOf(lexicon) {
  if (!known.has(lexicon)) {
    const entries = lexicon.rules.content
      .filter(({ kind }) => !UNNAMED.includes(kind))
      .sort((a, b) => FIRST.indexOf(a.kind) - FIRST.indexOf(b.kind));
    const names = new Map(entries.map(({ title, kind, id }) => [title, { kind, id }]));
    for (const { title, id } of lexicon.areas.values()) names.set(title, { kind: "area", id });
    known.set(lexicon, { names, pattern: patternOf(names.keys()) });
  }
  return known.get(lexicon);
}

/** `about` and `cause` say which content a title means here. `read` is called with that. */
export function named(lexicon, read, text, { about = [], cause, tabindex = 0 } = {}) {
  const { names, pattern } = namesOf(lexicon);
  const own = new Map(about.map(([kind, id]) => [lexicon.entry(id, kind).title, { kind, id }]));
  if (cause?.source && !own.has(cause.piece)) {
    own.set(cause.piece, { kind: cause.kind, id: cause.name });
  }
  const link = (title) => {
    const onclick = (event) => read(event.currentTarget, own.get(title) ?? names.get(title));
    // Not a button, which could not be broken across lines.
    const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), onclick(event));
    return h("span.name-link", { role: "link", onclick, onkeydown, tabindex }, title);
  };
  const split = (part, by, between) =>
    part.split(by).map((piece, at) => (at % 2 ? link(piece) : between(piece)));
  const plain = (part) => split(part, pattern, (piece) => piece);
  return own.size ? split(text, patternOf(own.keys()), plain) : plain(text);
}
