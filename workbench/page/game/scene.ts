// All that is drawn of a game at one moment, and fetching it.

import type {
  Drawing,
  Gauge,
  Holder,
  Interruptions,
  LogLine,
  Prompt,
  Status,
  View,
} from "protocol";
import { call } from "../service/api";
import { isKind } from "../service/problems";
import type { Lexicon } from "./lexicon";
import { Moves } from "./picks";
import type { Play } from "./play";

const AT_ONCE = 8; // lines of a long story
const TOO_FAR_BEHIND = 120; // as after a long absence

export interface Scene {
  play: Play;
  lexicon: Lexicon;
  guest: Holder | null;
  status: Status;
  /** In a replay, how many actions have been played. */
  at: number | null;
  /** While a long story is told, the line of the log that it has reached. */
  line: number | null;
  /** The last line of the scene before. */
  seen: number;
  /** The person whom the curtain waits for. */
  awaited: string | null;
  view: View;
  board: Drawing;
  log: LogLine[];
  moves: Moves;
  asked: Prompt | null;
  interruptions: Interruptions | null;
}

type Where = Partial<Pick<Gauge, "figure" | "link" | "area" | "seat">>;

/** Where a gauge is shown. A figure's is also shown beside its `seat`, if it has one. */
function placesOf({ figure, link, area, seat }: Where): string[] {
  if (figure) return [`figure ${figure}`, `seat ${seat ?? "?"}`];
  if (link) return [`link ${link.toSorted()}`];
  return [area ? `area ${area}` : `seat ${seat ?? ""}`];
}

/** The gauges and signs on a figure, a link, an area, a seat or, given none of those, the table. */
export function gaugesOn({ view }: Scene, where: Where): Gauge[] {
  const [place = ""] = placesOf(where);
  return [...view.gauges, ...view.signs].filter((g) => g.label && placesOf(g).includes(place));
}

/** Only the new lines are fetched, unless something has been undone. */
async function logOf(id: string, at: number | null, before: Scene | null): Promise<LogLine[]> {
  if (at !== null || before?.at !== null) return call("game.log", { id, at });
  const [start, since] = [(before.log.at(-1)?.index ?? -1) + 1, before.status.revision];
  return call("game.log", { id, start, since }).then(
    (lines) => [...before.log, ...lines],
    (error) => (isKind(error, "stale") ? call("game.log", { id }) : Promise.reject(error)),
  );
}

/** One action can set off dozens of lines. This is the next to stop at, or null to tell all. */
function nextStop(log: LogLine[], seen: number): number | null {
  const lines = log.filter(({ index }) => index > seen);
  const told = lines.filter(({ heading }) => !heading).map(({ index }) => index);
  if (told.length <= AT_ONCE || told.length > TOO_FAR_BEHIND) return null;
  const heading = lines.find(({ heading, index }) => heading && index > (told[0] ?? 0));
  return told.slice(0, AT_ONCE).findLast((index) => !heading || index < heading.index) ?? null;
}

/** The game as this screen may see it, or null if it has changed between the requests. */
export async function fetchScene(
  play: Play,
  status: Status,
  before: Scene | null,
  unfold: boolean,
) {
  const { id, at, secrets, lexicon } = play;
  const seat = secrets.viewer(status);
  const isActing = at === null && seat !== null && seat === status.to_act;
  const mayInterrupt =
    at === null && seat !== null && Object.keys(lexicon.rules.moments).length > 0;
  const [view, board, log, actions, asked, spectators, interruptions] = await Promise.all([
    call("game.view", { id, seat, at }),
    call("game.board", { id, seat, at }),
    logOf(id, at, before),
    isActing ? call("game.actions", { id }) : [],
    isActing ? call("game.prompt", { id }) : null,
    secrets.isInDoubt(status) && call("game.view", { id, at }),
    mayInterrupt && !status.bots[seat] ? call("game.interruptions", { id, seat }) : null,
  ]);
  if (isActing && view.decision?.seat !== seat) return null;
  if (spectators && secrets.foundIn(view, spectators)) return null;
  // A long story, or the start of a phase, is for all to watch.
  const news = status.revision === before?.status.revision ? [] : log.slice(before?.log.length);
  if (secrets.isLifted(status) && (news.length > AT_ONCE || news.some((each) => each.heading))) {
    secrets.drop();
    return null;
  }
  const seen = before?.log.at(-1)?.index ?? Infinity;
  const scene: Scene = {
    ...{ play, lexicon, guest: secrets.guest, status, at, line: null, seen },
    awaited: at === null ? secrets.awaited(status) : null,
    ...{ view, board, log, asked, interruptions },
    moves: new Moves(lexicon, view, actions, Boolean(asked?.menu)),
  };
  const line = unfold ? nextStop(log, seen) : null;
  // A line from before the history cannot be gone back to.
  return line === null ? scene : toldUntil(scene, line).catch(() => scene);
}

async function toldUntil(scene: Scene, line: number): Promise<Scene> {
  const asked = { id: scene.status.id, seat: scene.view.viewer, at: scene.at, line };
  const [view, board] = await Promise.all([call("game.view", asked), call("game.board", asked)]);
  const log = scene.log.filter(({ index }) => index <= line);
  const moves = new Moves(scene.lexicon, view, [], false);
  return {
    ...scene,
    line,
    view,
    board,
    log,
    moves,
    asked: null,
    awaited: null,
    interruptions: null,
  };
}
