// Games that a host keeps as records: how each began, its actions, and its save.

import type { Params } from "./engine.js";
import { MeeplugError } from "./errors.js";
import type { InProcessEngine } from "./in-process.js";
import type { LogLine, Status } from "./protocol.js";

const MOST_OPEN = 100;

export interface GameRecord {
  /** It tells one game from another, and nothing about either. */
  key: string;
  start: Params<"game.new">;
  actions: string[];
  /** A game goes on from its save, so a change of the rules does not end it. */
  save?: string;
  /** In place of a save, a record of release 0.2 has a checksum of what a spectator saw. */
  checksum?: string;
}

/** A record would not give the game that was played. */
export class RecordError extends Error {
  override readonly name = "RecordError";
}

interface Open {
  status: Status;
  actions: string[];
  log: LogLine[];
}

/** Keeps the latest games open in the engine, so that a record is seldom opened again. */
export class Records {
  readonly #open = new Map<string, Open>();
  readonly #engine: InProcessEngine;

  constructor(engine: InProcessEngine) {
    this.#engine = engine;
  }

  begin(start: Params<"game.new">): GameRecord {
    const key = Math.random().toString(36).slice(2);
    const { id, seats } = this.#keep(key, this.#engine.callSync("game.new", start), []).status;
    // A match has one player to act, so each chance to interrupt is a turn, as it is for a bot.
    const moments = Object.keys(this.#engine.callSync("game.rules", { id }).moments);
    for (const seat of moments.length ? seats : []) {
      this.#engine.callSync("game.hold", { id, seat, moments });
    }
    return { key, start, actions: [], save: this.#engine.callSync("game.save", { id }) };
  }

  /** The record after a seat's action. An illegal one is a `MeeplugError`. */
  after(record: GameRecord, seat: string, action: string): GameRecord {
    const open = this.#reach(record);
    const { id } = open.status;
    open.status = this.#engine.callSync("game.apply", { id, action, seat });
    open.actions = [...open.actions, action];
    const save = this.#engine.callSync("game.save", { id });
    return { key: record.key, start: record.start, actions: open.actions, save };
  }

  status(record: GameRecord): Status {
    return this.#reach(record).status;
  }

  /** The last lines of the log. */
  log(record: GameRecord, most: number): LogLine[] {
    const open = this.#reach(record);
    const start = (open.log.at(-1)?.index ?? -1) + 1;
    const fresh = most ? this.#engine.callSync("game.log", { id: open.status.id, start }) : [];
    open.log = [...open.log, ...fresh].slice(-most);
    return open.log;
  }

  #reach(record: GameRecord): Open {
    const { key, actions, save } = record;
    const open = this.#open.get(key);
    if (open && areSame(open.actions, actions)) return this.#renewed(key, open);
    this.#forget(key);
    try {
      if (save === undefined) return this.#replayed(record);
      return this.#keep(key, this.#engine.callSync("game.load", { save }), actions);
    } catch (error) {
      this.#forget(key);
      if (!(error instanceof MeeplugError)) throw error;
      throw new RecordError(`${CHANGED}: ${error.message}`, { cause: error });
    }
  }

  #replayed({ key, start, actions, checksum }: GameRecord): Open {
    const open = this.#keep(key, this.#engine.callSync("game.new", start), actions);
    const { id } = open.status;
    for (const action of actions) open.status = this.#engine.callSync("game.apply", { id, action });
    if (this.#checksum(id) === checksum) return open;
    throw new RecordError(`${CHANGED}: its actions now lead to another position`);
  }

  /** FNV-1a. Gauges and signs are left out, as a later version may word them better. */
  #checksum(id: string): string {
    const { round, phase, decision, areas, seats, table, winners } = this.#engine.callSync(
      "game.view",
      { id },
    );
    let hash = 0x811c9dc5;
    for (const character of JSON.stringify([
      round,
      phase,
      decision,
      areas,
      seats,
      table,
      winners,
    ])) {
      hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
    }
    return (hash >>> 0).toString(16);
  }

  #keep(key: string, status: Status, actions: string[]): Open {
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size >= MOST_OPEN) this.#forget(oldest);
    return this.#renewed(key, { status, actions, log: [] });
  }

  #renewed(key: string, open: Open): Open {
    this.#open.delete(key);
    this.#open.set(key, open);
    return open;
  }

  #forget(key: string): void {
    const id = this.#open.get(key)?.status.id;
    this.#open.delete(key);
    if (id) this.#engine.callSync("game.close", { id });
  }
}

const CHANGED = "the rules are not those that this game was played with";

const areSame = (one: string[], other: string[]): boolean =>
  one.length === other.length && one.every((action, place) => action === other[place]);
