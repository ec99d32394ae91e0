// Any selection as a boardgame.io game.

import type { Ctx, Game, Move, Plugin } from "boardgame.io";
import type { Params } from "./engine.js";
import { MeeplugError } from "./errors.js";
import type { InProcessEngine } from "./in-process.js";
import type { Action, LogLine, Prompt, View } from "./protocol.js";
import { type GameRecord, RecordError, Records } from "./records.js";

export { type GameRecord, RecordError };

export interface Options extends Params<"rules.describe"> {
  /** Its name in boardgame.io; by default the game's id. */
  name?: string;
  /** The seats of players "0", "1" and so on. By default they are dealt at random. */
  seats?: string[];
  /** For tests only: with a seed, every match is dealt alike. */
  seed?: number;
  /** How many of the log's last lines a client gets; 30 by default. */
  logLines?: number;
}

/** A match may name its own seats. */
export interface SetupData {
  seats?: string[];
}

/** `ctx.gameover`. `winner` is there if exactly one player has won. */
export interface Gameover {
  winners: string[];
  winner?: string;
  reason: string;
}

/**
 * `G`. Only the server has the `record`, and only a client the parts after it. Views are made when
 * a client needs one, so storage stays small and no filter can forget a secret.
 */
export interface State {
  /** Each player's seat, once those are known. */
  seats: string[];
  started: boolean;
  /** The player who is to act. */
  toAct: string;
  result: Gameover | null;
  record?: GameRecord;
  seat?: string | null;
  view?: View;
  /** The player's legal actions. `moves.act` takes the `text` of one. */
  actions?: Action[];
  prompt?: Prompt | null;
  log?: LogLine[];
  /** Sentences that say how the rules differ from those with which the match was last played. */
  changes?: string[];
  /** Why the match cannot go on, as when the rules have lost a card that it holds. */
  problem?: string;
}

export type MeeplugGame = Game<State, Record<string, unknown>, SetupData | undefined>;

const INVALID_MOVE = "INVALID_MOVE"; // boardgame.io's, whose modules Node cannot import by name

/** The game for a client of a server. It needs no engine, since moves are made on the server. */
export function clientGame(name: string): MeeplugGame {
  const move = { move: () => {}, client: false };
  return {
    name,
    moves: { start: move, act: move },
    disableUndo: true,
    events: {
      endGame: false,
      endPhase: false,
      endTurn: false,
      setPhase: false,
      endStage: false,
      setStage: false,
      pass: false,
      setActivePlayers: false,
    },
    ai: { enumerate: (G) => movesOf(G, G.actions ?? []) },
  };
}

/** The game for a server, or for play in one process. */
export function createGame(engine: InProcessEngine, options: Options): MeeplugGame {
  const { name = options.game, seats, seed, logLines = 30, ...selection } = options;
  const { players } = engine.callSync("rules.describe", selection);
  const records = new Records(engine);

  // boardgame.io sends a match's first state to everyone, so nothing is dealt before this move.
  const start: Move<State> = ({ G, ctx }) => {
    if (G.started) return INVALID_MOVE;
    const table = G.seats.length ? { seats: [...G.seats] } : { players: ctx.numPlayers };
    return attempt(() => {
      const record = records.begin({ ...selection, ...table, seed: seed ?? secretSeed() });
      return stateOf(record, table.seats ?? records.status(record).seats);
    });
  };

  const act: Move<State> = ({ G, playerID }, action: unknown) => {
    const { record, seats } = plain(G);
    const seat = seats[Number(playerID)];
    if (!record || !seat || typeof action !== "string") return INVALID_MOVE;
    return attempt(() => stateOf(records.after(record, seat, action), seats));
  };

  function stateOf(record: GameRecord, seats: string[]): State {
    const { id, to_act, over, winners } = records.status(record);
    const player = (seat: string | null) => String(Math.max(seats.indexOf(seat ?? ""), 0));
    const result = over && {
      winners: winners.map(player),
      ...(winners.length === 1 && { winner: player(winners[0] ?? null) }),
      reason: engine.callSync("game.view", { id }).ending ?? "",
    };
    return { seats, started: true, toAct: player(to_act), result: result || null, record };
  }

  function seenBy({ record, ...open }: State, playerID: string | null | undefined): State {
    const seat = (playerID && open.seats[Number(playerID)]) || null;
    if (!record) return { ...open, seat };
    try {
      const { id, to_act, changes } = records.status(record);
      const isAsked = seat !== null && seat === to_act;
      return {
        ...open,
        seat,
        view: engine.callSync("game.view", { id, seat }),
        actions: isAsked ? engine.callSync("game.actions", { id, seat }) : [],
        prompt: isAsked ? engine.callSync("game.prompt", { id, seat }) : null,
        log: records.log(record, logLines),
        changes,
      };
    } catch (error) {
      if (!(error instanceof MeeplugError || error instanceof RecordError)) throw error;
      console.error(`meeplug: ${error.message}`);
      return { ...open, seat, problem: told(error) };
    }
  }

  function seatingProblem(wanted: string[] | undefined, count: number): string | undefined {
    if (wanted && wanted.length !== count) return `${count} players need ${count} seats`;
    try {
      const table = wanted ? { seats: wanted } : { players: count };
      engine.callSync("game.close", {
        id: engine.callSync("game.new", { ...selection, ...table }).id,
      });
      return undefined;
    } catch (error) {
      if (error instanceof MeeplugError) return error.message;
      throw error;
    }
  }

  return {
    ...clientGame(name),
    minPlayers: seats?.length ?? Math.min(...players),
    maxPlayers: seats?.length ?? Math.max(...players),
    validateSetupData: (data, count) => seatingProblem(data?.seats ?? seats, count),
    setup: (_, data) => ({
      seats: data?.seats ?? seats ?? [],
      started: false,
      toAct: "0",
      result: null,
    }),
    moves: {
      start: { move: start, client: false },
      act: { move: act, client: false, redact: true },
    },
    turn: { endIf: ({ G, ctx }) => G.toAct !== ctx.currentPlayer && { next: G.toAct } },
    endIf: ({ G }) => G.result ?? undefined,
    playerView: ({ G, playerID }) => seenBy(G, playerID),
    plugins: [REFEREE],
    ai: {
      enumerate(G, _ctx, playerID) {
        const { record, seats } = G;
        const seat = seats[Number(playerID)];
        const legal =
          record && engine.callSync("game.actions", { id: records.status(record).id, seat });
        return movesOf(G, legal ?? G.actions ?? []);
      },
    },
  };
}

/** A throw would end the whole server, with all of its other matches. */
function attempt(move: () => State): State | typeof INVALID_MOVE {
  try {
    return move();
  } catch (error) {
    if (!(error instanceof MeeplugError || error instanceof RecordError)) throw error;
    console.error(`meeplug: ${error.message}`);
    return INVALID_MOVE;
  }
}

function movesOf(G: State, actions: Action[]) {
  if (!G.started) return [{ move: "start", args: [] }];
  return actions.map(({ text }) => ({ move: "act", args: [text] }));
}

/** The server takes an event such as `endGame` from any player to act, even if it is disabled. */
const REFEREE: Plugin<Record<string, unknown>, undefined, State> = {
  name: "meeplug",
  isInvalid: ({ G, ctx }) => !agree(G, ctx) && "only the rules end a turn or the game",
};

function agree(G: State, ctx: Ctx): boolean {
  if (G.result || ctx.gameover !== undefined) return G.result !== null;
  return ctx.currentPlayer === G.toAct && !ctx.activePlayers && !ctx.phase;
}

/** Any other message could tell of a hand. */
const told = (error: Error): string =>
  error instanceof RecordError && !error.cause
    ? error.message
    : "the rules have failed or changed; the server's log says more";

/** A move is handed a draft of `G`, which must not outlive it. */
const plain = (G: State): State => JSON.parse(JSON.stringify(G)) as State;

/** boardgame.io's own seed is in the first state too, so this owes nothing to it. */
function secretSeed(): number {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 11) * 2 ** 32 + low;
}
