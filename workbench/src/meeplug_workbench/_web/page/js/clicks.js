// What a click means: pick a piece, take an action, choose between some, or ask why not.

import { call } from "./api.js";
import { h } from "./dom.js";
import { closeNote, openNote } from "./note.js";
import { keyOf } from "./picks.js";
import { choiceButton } from "./tray.js";
import {
  about,
  aboutArea,
  aboutBelongings,
  counterStory,
  explanation,
  namesakes,
  refusalList,
} from "./why.js";

/** The members of a scene that make its parts clickable. */
export function clicks(scene) {
  const { lexicon, picking, status, view } = scene;
  return {
    /** Attributes for the element that stands for a pick. `subject` is its entry and owner. */
    clickable(pick, subject) {
      const key = keyOf(pick);
      const picked = picking.picks.some((each) => keyOf(each) === key);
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
    },

    /** Attributes for a number that can be asked about. */
    asking(gauge) {
      const { label, hook, seat, area } = gauge;
      const where = [seat && lexicon.seat(seat), area && lexicon.area(area)].filter(Boolean);
      const title = where.length ? `${label}: ${where.join(" in ")}` : label;
      return {
        "data-key": `gauge:${label}@${area ?? ""}@${seat ?? ""}`,
        title: "Why?",
        async onclick(event) {
          event.stopPropagation();
          const anchor = event.currentTarget;
          if (!hook) return openNote(anchor, title, h("p", {}, gauge.value));
          const asked = { id: status.id, seat: view.viewer, at: scene.at };
          const answer = await call("game.explain", { ...asked, hook, arguments: gauge.arguments });
          openNote(anchor, title, explanation(lexicon, answer));
        },
      };
    },

    showCounter(anchor, seat, entry, value) {
      const title = `${entry.title}${seat ? ` of ${lexicon.seat(seat)}` : ""}: ${value}`;
      openNote(anchor, title, counterStory(scene.log, seat, entry));
    },

    showPiles: (anchor) => openNote(anchor, "Decks and stock", aboutBelongings(scene, view.table)),
  };
}

/** A second click on a picked piece puts it down, and says what it is. */
function putDown(scene, pick, subject, anchor) {
  scene.cancel();
  openNote(anchor, ...described(scene, pick, subject));
}

async function clicked(scene, pick, subject, anchor, event) {
  const { lexicon, picking, status, view } = scene;
  const picks = picking.with(pick);
  const legal = picking.after(picks);
  const complete = legal.filter(({ rest }) => !rest.length);
  const mine = pick.what === "area" || (subject?.owner === view.viewer && !subject.inPlay);
  const pickUp = () => {
    closeNote();
    scene.pick(picks);
  };
  if (!complete.length && (legal.length || (mine && picking.couldContinue(picks)))) return pickUp();
  // On a turn, a click on a piece may only mean "what is this?", so it never acts at once.
  const certain = pick.what === "area" || !picking.menu.length;
  if (certain && legal.length === 1) return scene.act(legal[0], event);

  const withRefusals = async (attempt) => {
    const refusals = await call("game.why_not", { id: status.id, action: attempt.text });
    return { ...attempt, refusals };
  };
  const attempts = picking.attempts(picks);
  const refused = attempts.length ? await scene.waitFor(attempts.map(withRefusals)) : [];
  const [title, description] = described(scene, pick, subject);
  // A click that was meant for the area may have landed on a piece in it.
  const around = pick.area ? picking.after([{ what: "area", id: pick.area }]) : [];
  const offered = [...complete, ...around.filter(({ rest }) => !rest.length)];
  const buttons = offered.map((action) => choiceButton(scene, action));
  if (legal.length > complete.length) {
    buttons.push(h("button.choice", { onclick: pickUp }, "Choose an area…"));
  }
  const reasons = refusalList(lexicon, refused);
  const choices = buttons.length > 0 && h("div.choices", {}, buttons);
  openNote(anchor, title, choices, reasons, description);
}

function described(scene, { what, id }, subject) {
  const { lexicon, view } = scene;
  if (what === "area") return [lexicon.area(id), aboutArea(scene, id)];
  if (what !== "seat") return [subject.entry.title, about(scene, subject)];
  const entry = lexicon.entry(id, "seat");
  const { piles, stock } = view.seats[id];
  const belongings = aboutBelongings(scene, { piles, stock });
  return [entry.title, [about(scene, { entry }), namesakes(lexicon, id), belongings]];
}
