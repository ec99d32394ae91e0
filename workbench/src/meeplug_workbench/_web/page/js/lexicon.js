// A selection's names, colours and symbols, from `rules.describe`, with a fallback for each.

import { spaced } from "./dom.js";

const PALETTE = ["#a8372f", "#2f6aa8", "#3f7a3a", "#85479c", "#8a6420", "#1f7a7a", "#a8437a"];
const UNOWNED = "#4d4a57";
const PIECES = ["figure", "token"];
const paint = document.createElement("canvas").getContext("2d");

/** A colour as #rrggbb, or null if the text is anything else. */
export function colour(text) {
  if (!text || !CSS.supports("color", text)) return null;
  paint.fillStyle = "transparent";
  paint.fillStyle = text;
  return paint.fillStyle.startsWith("#") ? paint.fillStyle : null;
}

export function isLight(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 160;
}

function initials(title) {
  const words = title.split(/\s+/).map((word) => [...word]);
  return words.length > 1 ? words[0][0] + words.at(-1)[0] : words[0].slice(0, 2).join("");
}

export class Lexicon {
  #entries = new Map();

  constructor(rules) {
    this.rules = rules;
    this.areas = new Map([...rules.areas, ...rules.spare_areas].map((area) => [area.id, area]));
    this.types = new Map(rules.action_types.map((type) => [type.text, type]));
    for (const entry of rules.content) {
      this.#entries.set(`${entry.kind} ${entry.id}`, entry);
      if (!this.#entries.has(entry.id)) this.#entries.set(entry.id, entry);
    }
  }

  /** The content with this id, of that kind if there is one; made up from the id if unknown. */
  entry(id, kind = "") {
    const found = this.#entries.get(`${kind} ${id}`) ?? (kind ? null : this.#entries.get(id));
    return found ?? { id, kind, title: spaced(id), description: "", values: {} };
  }

  /** The figure or else the token of this id. */
  piece(id) {
    return PIECES.map((kind) => this.#entries.get(`${kind} ${id}`)).find(Boolean) ?? this.entry(id);
  }

  /** The card of this name, for when only an action tells of it. */
  card(id) {
    const others = ["seat", "area", "counter", "pile", "mark", ...PIECES];
    const fits = (entry) => entry.id === id && !others.includes(entry.kind);
    return this.rules.content.find(fits) ?? this.entry(id);
  }

  area = (id) => this.areas.get(id)?.title ?? spaced(id);
  seat = (id) => this.entry(id, "seat").title;
  plugin = (id) => this.rules.plugins.find((plugin) => plugin.id === id)?.title ?? id;
  symbol = (entry) => [...(entry.symbol || initials(entry.title))].slice(0, 2).join("");
  seatNumber = (id) => Math.max(this.rules.seats.indexOf(id), 0);

  /** The title of a value in a field of this type. */
  title(type, value) {
    if (type === "area") return this.area(value);
    if (type === "card") return this.card(value).title;
    if (type === "number" || type === "nth") return value;
    return (type === "seat" ? this.entry(value, type) : this.piece(value)).title;
  }

  /** A piece has its owner's colour, or else its own. */
  colour(entry, owner) {
    if (!owner) return colour(entry.colour) ?? UNOWNED;
    const fallback = PALETTE[this.seatNumber(owner) % PALETTE.length];
    return colour(this.entry(owner, "seat").colour) ?? fallback;
  }

  /** Whether a seat has cards that only it may see. */
  get hasHands() {
    return this.rules.content.some((entry) => entry.kind === "pile" && isHand(entry));
  }
}

export const isHand = (pile) => ["holder", "team"].includes(pile.values.visible);
