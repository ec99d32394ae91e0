// All that the page shows follows from this one state. Each `update` draws it again.

import type { ComponentChildren } from "preact";
import type { Plugin } from "protocol";
import type { Lexicon } from "./game/lexicon";
import type { Pick } from "./game/picks";
import type { Scene } from "./game/scene";

/** What opens beside whatever was clicked. */
export interface Note {
  anchor: Element;
  /** Where the click was, which the note keeps clear of. */
  around: DOMRect;
  title: string;
  body: () => ComponentChildren;
  /** The scene that it was made from, if it tells of one. It closes if the viewer changes. */
  scene?: Scene;
  /** Whether it offers a move, and so closes once the game has gone on. */
  acts?: boolean;
  /** The area that it tells of, which the map outlines. */
  area?: string;
}

/** What the service has said of the set-up form. The lexicon is that of the last good selection. */
export interface Form {
  plugins: Plugin[];
  lexicon: Lexicon | null;
  problem: string;
  /** Why the last press of Start failed. It does not keep the player from trying again. */
  refusal?: string;
}

const fresh = () => ({
  /** Words in place of a page, such as why a link opens nothing. */
  closed: "",
  /** How much of a site has been fetched, from 0 to 1, until it has started. */
  loading: null as number | null,
  trouble: "",
  note: null as Note | null,
  /** How many things the page is waiting for. */
  waits: 0,
  form: null as Form | null,
  scene: null as Scene | null,
  /** What the player has picked up, towards an action. */
  picks: [] as Pick[],
  /** Whether a person's move is on its way to the service. */
  isSending: false,
  /** Whether the curtain has dropped, while the scene still has a seat's secrets. */
  isCovered: false,
  /** Whether a bot, or the rest of a story, will go on by itself. */
  goesOn: false,
  /** The log's first line since a person last acted here. */
  unread: Infinity,
  /** What the last undo took back. */
  undone: [] as string[],
  drawer: "",
  /** Counts each word from the server. */
  heard: 0,
});

export const state = fresh();
let draw = () => {};
let isDue = false;

export function drawWith(drawing: () => void): void {
  draw = drawing;
}

export function update(changes: Partial<typeof state> = {}): void {
  Object.assign(state, changes);
  // All the updates that one event makes are drawn together.
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** Forget the last page, which may have had another seat's hand. */
export const reset = () => update({ ...fresh(), waits: state.waits });

/** The game on the screen, for what is drawn only while there is one. */
export function current(): Scene {
  if (!state.scene) throw new Error("No game is open.");
  return state.scene;
}

/** Show the page as busy until some work is done. */
export async function waitFor<T>(work: Promise<T>): Promise<T> {
  update({ waits: state.waits + 1 });
  try {
    return await work;
  } finally {
    update({ waits: state.waits - 1 });
  }
}

/** What this browser keeps. A frame on another site, as on itch.io, may be allowed nothing. */
export const [kept, keptByTab] = (["localStorage", "sessionStorage"] as const).map((name) => {
  try {
    return window[name];
  } catch {
    return {};
  }
}) as [Record<string, string | undefined>, Record<string, string | undefined>];

export const isNarrow = matchMedia(
  "(width < 860px), (width < 1100px) and (orientation: portrait), (height < 480px)",
);
export const isTouchScreen = matchMedia("(pointer: coarse)");
