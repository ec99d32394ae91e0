// What a click on a piece, a card or an area means: pick it, act, choose, or ask why not.

import { aboutPick } from "./about.js";
import { call } from "./api.js";
import { h } from "./dom.js";
import { closeNote, openNote } from "./note.js";
import { keyOf, overlap } from "./picks.js";
import { choiceButton } from "./tray.js";
import { refusalList } from "./why.js";

// A finger cannot hover to read a thing, so its tap never acts. Safari calls every click a mouse's.
let byFinger = false;
addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType !== "mouse"), true);
addEventListener("keydown", () => (byFinger = false), true);

/** Attributes for the element that stands for a pick. `subject` is its entry and owner. */
export function clickable(scene, pick, subject) {
  const { picking } = scene;
  const key = keyOf(pick);
  const picked = picking.picks.some((p) => keyOf(p) === key && overlap(p.figures, pick.figures));
  const wanted = pick.what === "area" || !picking.picks.length;
  const target = wanted && picking.through(pick).length > 0;
  return {
    "data-key": key,
    "aria-description": picked ? "picked" : target && "highlighted",
    class: [target && "target", picked && "picked"],
    onclick(event, anchor = event.currentTarget) {
      event.stopPropagation();
      return picked && pick.what !== "area"
        ? putDown(scene, pick, subject, anchor)
        : clicked(scene, pick, subject, anchor, event);
    },
  };
}

/** A second click on a picked piece puts it down, and says what it is. */
async function putDown(scene, pick, subject, anchor) {
  scene.cancel();
  openNote(anchor, ...(await scene.waitFor(aboutPick(scene, pick, subject))));
}

/** What the engine says could be meant by these picks, legal or not. */
async function attempts({ picking, status }, picks) {
  if (!picking.actions.length || picks.length > 2) return [];
  const asked = picking.readings(picks).map(async ([first, next]) => {
    if (!first) return [];
    const thing = { sort: first.sort ?? first.what, name: first.id, area: first.area ?? null };
    const found = await call("game.attempts", { id: status.id, ...thing, to: next?.id ?? null });
    return found.map(({ action, refusals }) => {
      const { path } = picking.withPath(action);
      // One that does not name the thing is done to it all the same, as a search is to a cache.
      const names = path.length > 0 && keyOf(path[0]) === keyOf(first);
      return { ...action, refusals, goesOn: names && path.length > (next ? 2 : 1) };
    });
  });
  return (await Promise.all(asked)).flat();
}

async function clicked(scene, pick, subject, anchor, event) {
  const { picking, view } = scene;
  const picks = picking.with(pick);
  const legal = picking.after(picks);
  const complete = legal.filter(({ rest }) => !rest.length);
  const pickUp = () => {
    closeNote();
    scene.pick(picks);
  };
  if (!complete.length && legal.length) return pickUp();
  // On a turn, a click on a piece may only mean "what is this?", so it never acts at once.
  const certain = !byFinger && (pick.what === "area" || !picking.isTurn);
  if (certain && legal.length === 1) return scene.act(legal[0], event);

  const [tried, [title, description]] = await scene.waitFor(
    Promise.all([attempts(scene, picks), aboutPick(scene, pick, subject)]),
  );
  const mine =
    pick.what === "area" || (subject?.owner === view.viewer && !anchor.matches(".card-chip"));
  const stuck = picking.isTurn && !complete.length && tried.some(({ goesOn }) => goesOn);
  if (mine && stuck) return pickUp(); // so that a click on an area can say why not

  const others = picking.actions.filter(({ figures }) => !overlap(figures, picks[0].figures));
  const whole = tried.filter(({ goesOn, text }) => !goesOn && !others.some((a) => a.text === text));
  // A click that was meant for the area may have landed on a piece in it.
  const around = pick.area ? picking.after([{ what: "area", id: pick.area }]) : [];
  const offered = [
    ...complete,
    ...whole.filter(({ refusals }) => !refusals.length),
    ...around.filter(({ rest }) => !rest.length),
  ];
  const distinct = new Map(offered.map((action) => [action.text, action]));
  const buttons = [...distinct.values()].map((action) => choiceButton(scene, action));
  if (legal.length > complete.length) {
    buttons.push(h("button.choice", { onclick: pickUp }, "Choose an area…"));
  }
  const choices = buttons.length > 0 && h("div.choices", {}, buttons);
  openNote(anchor, title, choices, refusalList(scene, whole), description);
}
