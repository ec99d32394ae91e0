// Games that a host keeps as records: how each began, and its actions.

import type { Params } from "./engine.js";
import { MeeplugError } from "./errors.js";
import type { InProcessEngine } from "./in-process.js";
import type { LogLine, Status } from "./protocol.js";

const MOST_OPEN = 100;

export interface GameRecord {
  /** It tells one game from another, and nothing about either. */
  key: string;
  start: Params<"game.new">;
  /** Of each plugin and pack, by id. */
  versions: Record<string, string>;
  actions: string[];
  /** Of what a spectator saw after the last action. */
  checksum: string;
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

/** Keeps the latest games open in the engine, so that a record is seldom played from its start. */
export class Records {
  readonly #open = new Map<string, Open>();
  readonly #engine: InProcessEngine;

  constructor(engine: InProcessEngine) {
    this.#engine = engine;
  }

  begin(start: Params<"game.new">): GameRecord {
    const key = Math.random().toString(36).slice(2);
    const { id } = this.#keep(key, this.#engine.callSync("game.new", start)).status;
    return {
      key,
      start,
      versions: this.#versions(start),
      actions: [],
      checksum: this.#checksum(id),
    };
  }

  /** The record after a seat's action. An illegal one is a `MeeplugError`. */
  after(record: GameRecord, seat: string, action: string): GameRecord {
    const open = this.#reach(record);
    this.#apply(open, action, seat);
    return { ...record, actions: [...open.actions], checksum: this.#checksum(open.status.id) };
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
    const { key, start, actions } = record;
    let open = this.#open.get(key);
    if (
      open?.actions.length === actions.length &&
      sharedBy(open.actions, actions) === actions.length
    ) {
      return this.#renewed(key, open);
    }
    try {
      if (!open) this.#checkVersions(record);
      open ??= this.#keep(key, this.#engine.callSync("game.new", start));
      const { id } = open.status;
      const undone = open.actions.splice(sharedBy(open.actions, actions)).length;
      if (undone) {
        Object.assign(open, {
          log: [],
          status: this.#engine.callSync("game.undo", { id, actions: undone }),
        });
      }
      for (const action of actions.slice(open.actions.length)) this.#apply(open, action);
      if (this.#checksum(id) === record.checksum) return open;
      throw new RecordError(`${CHANGED}: its actions now lead to another position`);
    } catch (error) {
      this.#forget(key);
      if (!(error instanceof MeeplugError)) throw error;
      throw new RecordError(`${CHANGED}: ${error.message}`, { cause: error });
    }
  }

  #apply(open: Open, action: string, seat: string | null = null): void {
    open.status = this.#engine.callSync("game.apply", { id: open.status.id, action, seat });
    open.actions.push(action);
  }

  #versions({ game, expansions, options, packs }: Params<"game.new">): Record<string, string> {
    const { plugins } = this.#engine.callSync("rules.describe", {
      game,
      expansions,
      options,
      packs,
    });
    return Object.fromEntries(plugins.map(({ id, version }) => [id, version]));
  }

  #checkVersions({ start, versions }: GameRecord): void {
    const now = this.#versions(start);
    const changed = Object.keys(versions).filter((id) => now[id] !== versions[id]);
    if (!changed.length) return;
    const told = (those: typeof now) => changed.map((id) => `${id} ${those[id]}`).join(" and ");
    throw new RecordError(
      `this game was played with ${told(versions)}, but the engine has ${told(now)}`,
    );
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

  #keep(key: string, status: Status): Open {
    const [oldest] = this.#open.keys();
    if (oldest && this.#open.size >= MOST_OPEN) this.#forget(oldest);
    return this.#renewed(key, { status, actions: [], log: [] });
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

function sharedBy(one: string[], other: string[]): number {
  const first = one.findIndex((action, place) => action !== other[place]);
  return first < 0 ? one.length : first;
}
