// What a click on a piece, a card or an area does: pick it up, or tell of it and of what it allows.

import type { Action, Refusal } from "protocol";
import { extended, isSame, keyOf, overlap, type Pick } from "../game/picks";
import type { Scene } from "../game/scene";
import { call } from "../service/api";
import { current, state, update, waitFor } from "../store";
import { Button, openNote } from "../ui/Note";
import { aboutPick, type Subject } from "./About";
import { MoveButton } from "./Moves";
import { standingOf } from "./Pieces";
import { Refusals } from "./Why";

/** An action, legal or not. If it `goesOn`, it needs a further pick. */
export type Attempt = Action & { refusals: Refusal[]; goesOn: boolean };

/** What the engine says could be meant by these picks. */
async function attempts({ moves, status }: Scene, picks: Pick[]): Promise<Attempt[]> {
  if (!moves.all.length || picks.length > 2) return [];
  const asked = moves.readings(picks).map(async ([first, next]) => {
    if (!first) return [];
    const thing = { sort: first.sort, name: first.id, area: first.area, to: next?.id };
    return (await call("game.attempts", { id: status.id, ...thing })).flatMap(
      ({ action, refusals }) => {
        const [start, ...rest] = moves.withPath(action).path;
        // One that does not name the thing is done to it all the same, as a search is to a cache.
        const namesIt = start !== undefined && keyOf(start) === keyOf(first);
        if (namesIt && !isSame(start, first)) return []; // it is for a namesake in another pile
        return { ...action, refusals, goesOn: namesIt && rest.length > (next ? 1 : 0) };
      },
    );
  });
  return (await Promise.all(asked)).flat();
}

export async function clicked(anchor: Element, pick: Pick, subject?: Subject): Promise<void> {
  const scene = current();
  const { moves, view } = scene;
  // A second click on a picked piece puts it down, and says what it is.
  const isPutDown = standingOf(pick) === "picked" && pick.sort !== "area";
  if (isPutDown) update({ picks: moves.forced });
  const picks = isPutDown ? [] : extended(state.picks, pick);
  const legal = isPutDown ? [] : moves.after(picks);
  const complete = legal.filter(({ path }) => !path.length);
  const pickUp = () => update({ picks, note: null, drawer: "" });
  if (!complete.length && legal.length && !anchor.closest(".key")) return pickUp();

  const [tried, about] = await waitFor(
    Promise.all([attempts(scene, picks), aboutPick(scene, pick, subject)]),
  );
  const isOwn =
    pick.sort === "area" || (subject?.owner === view.viewer && !(subject.card && subject.isInPlay));
  const isStuck = moves.isTurn && !complete.length && tried.some(({ goesOn }) => goesOn);
  // It is picked up all the same, so that a click on an area can say why not.
  if (isOwn && isStuck && state.scene === scene && !anchor.closest("#note")) return pickUp();

  const others = moves.all.filter(({ figures }) => !overlap(figures, picks[0]?.figures));
  const whole = tried.filter(({ goesOn, text }) => !goesOn && !others.some((a) => a.text === text));
  // A click that was meant for the area may have landed on a piece in it.
  const around = pick.area && !isPutDown ? moves.after([{ sort: "area", id: pick.area }]) : [];
  const offered = [
    ...complete,
    ...whole.filter(({ refusals }) => !refusals.length),
    ...around.filter(({ path }) => !path.length),
  ];
  const actions = [...new Map(offered.map((action) => [action.text, action])).values()];
  const body = () => (
    <>
      {actions.length > 0 && !moves.isTurn && <p class="question">{scene.asked?.text}</p>}
      <div class="choices">
        {actions.map((action) => (
          <MoveButton key={action.text} {...{ action, scene }} isWarned />
        ))}
        {legal.length > complete.length && (
          <Button class="target" onPress={pickUp}>
            Choose an area…
          </Button>
        )}
      </div>
      {!actions.length && <Refusals attempts={whole} />}
      {about.body()}
      {actions.length > 0 && whole.some(({ refusals }) => refusals.length) && (
        <details>
          <summary>What you cannot do with it</summary>
          <Refusals attempts={whole} />
        </details>
      )}
    </>
  );
  const area = pick.sort === "area" ? pick.id : undefined;
  openNote(anchor, about.title, body, { scene, area, acts: legal.length + actions.length > 0 });
}
