// The table's parts, and where each goes. On a narrow screen, the hand, seats and log are drawers.

import { changesNotice } from "./changes.js";
import { fill, h, keepingFocus } from "./dom.js";
import { interruptionButtons } from "./interrupting.js";
import { Log } from "./log.js";
import { MapView } from "./map.js";
import { closeNote } from "./note.js";
import { emblem } from "./pieces.js";
import { replayControls } from "./replay.js";
import { seatPanels, tableStrip } from "./seats.js";
import { toolbar } from "./toolbar.js";
import { prompt, tray } from "./tray.js";
import { proposalPrompt } from "./undo.js";

const DRAWERS = { tray: "Hand", seats: "Seats", log: "Log" };

function tabTitle({ lexicon, status, guest }) {
  const waiting = status.proposal?.waiting.includes(guest?.seat);
  const turn = status.to_act && `${lexicon.seat(status.to_act)}’s turn`;
  const own = waiting || (turn && status.to_act === guest?.seat);
  const state = own ? "● Your turn" : status.over ? "Game over" : turn;
  return [state, lexicon.rules.plugins[0].title, "meeplug"].filter(Boolean).join(" · ");
}

export class Frame {
  #log = new Log();
  #map = new MapView(() => this.element.isConnected && this.table.draw());
  #strip = h("div.strip");
  #seats = h("div.seats");
  #prompt = h("div.prompt", { role: "status", tabindex: -1 });
  #tray = h("div.tray");
  #tabs = h("nav.tabs");
  /** The decision and the picks for which the drawer was last opened or shut. */
  #moment;

  constructor(table) {
    this.table = table;
    [this.bar, this.replay] = [toolbar(table), replayControls(table)];
    this.notice = changesNotice(table);
    const main = [this.#strip, this.#map.element, this.replay.element, this.#prompt, this.#tray];
    this.element = h(
      "div.table",
      { "data-game": table.id, "data-drawer": "" },
      h("div.top", {}, this.bar.element, this.notice.element),
      h("main", {}, main),
      h("aside", {}, this.#seats, this.#log.element),
      this.#tabs,
    );
  }

  draw(scene) {
    const { status, view, picking, at } = scene;
    document.title = tabTitle(scene);
    this.element.dataset.revision = status.revision;
    keepingFocus(() => {
      for (const part of [this.bar, this.notice, this.replay]) part.draw(scene);
      fill(this.#strip, tableStrip(scene));
      fill(this.#seats, seatPanels(scene));
      const isWatched = scene.guest || status.invited || status.seats.every((s) => status.bots[s]);
      this.#tray.hidden = Boolean(isWatched) && !view.viewer;
      this.#prompt.hidden = at !== null;
      this.#prompt.classList.toggle("yours", picking.actions.length > 0 || view.over);
      const asked = () => [prompt(scene, this.table), interruptionButtons(this.table)];
      fill(this.#prompt, status.proposal ? proposalPrompt(this.table) : asked());
      for (const part of [this.#log, this.#map]) part.draw(scene);
      const drawn = this.element.querySelectorAll(":is(.strip, .map, .seats) [data-key]");
      const shown = [...drawn].map((element) => element.dataset.key);
      fill(this.#tray, scene.awaited ? this.#curtain(scene) : tray(scene, shown, this.#map.key()));
      this.#drawTabs(scene);
    }, this.#prompt);
    scene.stirred.clear();
  }

  clearHand() {
    fill(this.#tray);
  }

  #curtain({ lexicon, awaited }) {
    const name = lexicon.seat(awaited);
    const onclick = (event) => event.detail > 1 || this.table.liftCurtain();
    return h(
      "div.curtain",
      {},
      emblem(lexicon, awaited),
      h("p", {}, `Pass the screen to ${name}. Everyone else, look away.`),
      h("button.choice.primary", { onclick }, `I am ${name}: show my hand`),
    );
  }

  /** A drawer opens when all that can be played is in it, and shuts when the map is wanted. */
  #drawTabs(scene) {
    const holders = { tray: this.#tray, seats: this.#seats };
    const targets = (name) => holders[name]?.querySelectorAll(".target, .curtain").length ?? 0;
    const { actions, picks, isTurn } = scene.picking;
    const moment = JSON.stringify([scene.awaited, actions.length && scene.status.revision, picks]);
    if (moment !== this.#moment) {
      const elsewhere = isTurn || this.#map.element.querySelector(".target");
      this.#open((!elsewhere && Object.keys(holders).find(targets)) || "");
    }
    this.#moment = moment;
    const tabs = Object.entries(DRAWERS).map(([name, title]) => {
      const isOpen = this.element.dataset.drawer === name;
      const onclick = () => {
        this.#open(isOpen ? "" : name);
        keepingFocus(() => this.#drawTabs(scene));
      };
      const attributes = { onclick, "data-key": `drawer:${name}`, "aria-expanded": String(isOpen) };
      const playable = targets(name) > 0 && h("small.playable", {}, `${targets(name)} to choose`);
      return !holders[name]?.hidden && h("button", attributes, title, playable);
    });
    fill(this.#tabs, tabs);
  }

  #open(drawer) {
    this.element.dataset.drawer = drawer;
    this.#log.keepUp();
  }

  /** The link is void, so nothing of the game stays on the screen. */
  close(reason) {
    closeNote();
    document.title = "meeplug";
    this.element.replaceWith(h("p.closed", { role: "alert" }, reason));
  }
}
