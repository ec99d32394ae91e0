// A selection's names, colours and symbols, with a fallback for each.

import type { ActionType, Area, Art, Description, Entry } from "protocol";
import { spaced } from "../words";

const PALETTE = ["#a8372f", "#2f6aa8", "#3f7a3a", "#85479c", "#8a6420", "#1f7a7a", "#a8437a"];
const UNOWNED = "#4d4a57";
const NO_ART: Art = { names: [], problems: [], emphasis: {} };
const paint = document.createElement("canvas").getContext("2d");

/** A colour as #rrggbb, or undefined if the text is anything else. */
export function colour(text: string | undefined): string | undefined {
  if (!paint || !text || !CSS.supports("color", text)) return undefined;
  paint.fillStyle = "transparent";
  paint.fillStyle = text;
  return paint.fillStyle.startsWith("#") ? paint.fillStyle : undefined;
}

export function isLight(hex: string): boolean {
  const part = (at: number) => Number.parseInt(hex.slice(at, at + 2), 16);
  return 0.299 * part(1) + 0.587 * part(3) + 0.114 * part(5) > 160;
}

function initials(title: string): string {
  const firsts = title.split(/\s+/).map((word) => [...word][0]);
  return firsts.length > 1 ? `${firsts[0]}${firsts.at(-1)}` : title;
}

export const isHand = (pile: Entry) => ["holder", "team"].includes(String(pile.values.visible));

export class Lexicon {
  readonly areas: Map<string, Area>;
  readonly types: Map<string, ActionType>;
  readonly #entries = new Map<string, Entry>();

  constructor(
    readonly rules: Description,
    readonly art = NO_ART,
  ) {
    this.areas = new Map([...rules.areas, ...rules.spare_areas].map((area) => [area.id, area]));
    this.types = new Map(rules.action_types.map((type) => [type.text, type]));
    for (const entry of rules.content) this.#entries.set(`${entry.kind} ${entry.id}`, entry);
  }

  /** The content with this id, of the first of these kinds that has it; else made up from the id. */
  entry(id: string, ...kinds: string[]): Entry {
    const found = kinds.map((kind) => this.#entries.get(`${kind} ${id}`)).find(Boolean);
    return (
      found ?? ({ id, kind: kinds[0], title: spaced(id), description: "", values: {} } as Entry)
    );
  }

  piece = (id: string) => this.entry(id, "figure", "token");
  card = (id: string) => this.entry(id, ...this.rules.card_kinds);
  area = (id: string) => this.areas.get(id)?.title ?? spaced(id);
  seat = (id: string) => this.entry(id, "seat").title;
  plugin = (id: string) => this.rules.plugins.find((plugin) => plugin.id === id)?.title ?? id;
  symbol = (entry: Entry) => [...(entry.symbol || initials(entry.title))].slice(0, 2).join("");
  seatNumber = (id: string) => Math.max(this.rules.seats.indexOf(id), 0);

  /** The name of an entry's picture, if it has one. */
  picture({ kind, id, title }: Entry): string | undefined {
    const titled = title.toLowerCase().replace(/\s+/g, "-");
    return [`${kind}-${id}`, id, titled].find((name) => this.art.names.includes(name));
  }

  /** A piece has its owner's colour, or else its own. */
  colour(owner: string | null | undefined, entry?: Entry): string {
    if (!owner) return colour(entry?.colour) ?? UNOWNED;
    const fallback = PALETTE[this.seatNumber(owner) % PALETTE.length] ?? UNOWNED;
    return colour(this.entry(owner, "seat").colour) ?? fallback;
  }

  /** Whether a seat has cards that only it may see. */
  get hasHands(): boolean {
    return this.rules.content.some((entry) => entry.kind === "pile" && isHand(entry));
  }
}
