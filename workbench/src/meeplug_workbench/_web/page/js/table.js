// One game on the screen: fetching it, drawing it, acting in it, and letting the bots move.

import { aboutEntry } from "./about.js";
import { call } from "./api.js";
import { clickable } from "./clicks.js";
import { fill, h, keepingFocus, trouble } from "./dom.js";
import { focusPlayable, listenToKeys } from "./keyboard.js";
import { Lexicon } from "./lexicon.js";
import { MapView } from "./map.js";
import { named } from "./names.js";
import { closeNote, openedNote, openNote } from "./note.js";
import { Picking } from "./picks.js";
import { emblem } from "./pieces.js";
import { seatPanels, tableStrip } from "./seats.js";
import { Log } from "./log.js";
import { PACES, replayControls, toolbar } from "./toolbar.js";
import { prompt, tray } from "./tray.js";
import { asking } from "./why.js";

export async function showTable(app, id, signal) {
  const lexicon = new Lexicon(await call("game.rules", { id }));
  if (signal.aborted) return;
  const table = new Table(id, lexicon, signal);
  document.title = `${lexicon.rules.plugins[0].title} · meeplug`;
  fill(app, table.element);
  await table.refresh();
}

/** Where a gauge is shown. A figure's is also shown beside its `seat`, if it has one. */
function placesOf({ figure, link, area, seat }) {
  if (figure) return [`figure ${figure}`, seat && `seat ${seat}`];
  if (link) return [`link ${link.toSorted()}`];
  return [area ? `area ${area}` : `seat ${seat ?? ""}`];
}

const gaugesOf = (view) => [...view.gauges, ...view.signs.map((sign) => ({ ...sign, sign: true }))];

class Table {
  /** In a replay, how many actions have been played; otherwise null. */
  at = null;
  pace = localStorage.pace in PACES ? localStorage.pace : "Steady";
  /** The person who last said that the screen is theirs. */
  #seated = null;
  /** Whether a seat has something to hide: a hand, or a gauge that spectators are not shown. */
  #secrets;
  /** The log's first line since a person last acted. */
  #unread = Infinity;
  #fetches = 0;
  #changing = false;
  #timer;

  constructor(id, lexicon, signal) {
    Object.assign(this, { id, lexicon, signal });
    this.#secrets = lexicon.hasHands;
    this.parts = [toolbar(this), replayControls(this), new Log(), new MapView()];
    const [bar, replay, log, map] = this.parts.map((part) => part.element);
    this.strip = h("div.strip");
    this.seats = h("div.seats");
    this.prompt = h("div.prompt", { role: "status" });
    this.tray = h("div.tray");
    const board = h("main", {}, this.strip, map, replay, this.prompt, this.tray);
    this.element = h(
      "div.table",
      { "data-game": id },
      bar,
      board,
      h("aside", {}, this.seats, log),
    );
    listenToKeys(() => this.scene?.cancel(), signal);
    addEventListener("resize", () => this.scene && this.draw(), { signal });
    addEventListener("focus", () => this.#catchUp(), { signal });
  }

  async #catchUp() {
    const { revision } = await call("game.status", { id: this.id });
    if (!this.#changing && revision !== this.status?.revision) await this.refresh();
  }

  /** Fetch all that is drawn. Of two fetches that overlap, the later one counts. */
  async refresh(known) {
    const turn = ++this.#fetches;
    clearTimeout(this.#timer);
    this.element.ariaBusy = "true";
    const { id, at } = this;
    const status = known ?? (await call("game.status", { id }));
    const shared = status.seats.filter((each) => !status.bots[each]).length > 1;
    const covered = shared && this.#secrets && status.at_screen !== this.#seated;
    const seat = covered ? null : status.at_screen;
    const acting = at === null && seat !== null && seat === status.to_act;
    const [view, log, actions, asked, spectators] = await Promise.all([
      call("game.view", { id, seat, at }),
      call("game.log", { id, at }),
      acting ? call("game.actions", { id }) : [],
      acting ? call("game.prompt", { id }) : null,
      shared && !this.#secrets && call("game.view", { id, at }),
    ]).catch((error) => (error.kind === "not-allowed" ? [] : Promise.reject(error)));
    if (turn !== this.#fetches || this.signal.aborted) return;
    // Another tab acted between our requests.
    if (!view || (acting && view.decision?.seat !== seat)) return this.refresh();
    if (spectators && gaugesOf(view).length > gaugesOf(spectators).length) {
      this.#secrets = true;
      return this.refresh(status);
    }
    // A note must not outlive its choices, or show one person's cards to the next.
    if (openedNote()?.querySelector(".choice") || seat !== this.scene?.view.viewer) closeNote();
    this.status = status;
    this.scene = this.#scene(view, log, actions, asked, covered && at === null && status.at_screen);
    this.draw();
    const botsMove = this.#letBotsMove();
    this.element.ariaBusy = String(botsMove);
  }

  /** All that the drawing functions are given. `awaited` is the person who must take the screen. */
  #scene(view, log, actions, asked, awaited) {
    const { lexicon, status, at } = this;
    const seen = this.scene?.log.at(-1)?.index ?? Infinity;
    const picking = new Picking(lexicon, view, actions, Boolean(asked?.menu));
    const gauges = gaugesOf(view);
    const read = (anchor, entry) => openNote(anchor, ...aboutEntry(this.scene, entry));
    const paused = PACES[this.pace] === null && status.to_act in status.bots;
    const scene = {
      ...{ lexicon, status, at, view, log, picking, asked, awaited },
      unread: at === null ? this.#unread : seen + 1,
      stirred: new Set(log.filter((line) => line.index > seen).map((line) => line.area)),
      gauges: (where) => gauges.filter((gauge) => placesOf(gauge).includes(placesOf(where)[0])),
      clickable: (pick, subject) => clickable(scene, pick, subject),
      asking: (gauge) => asking(scene, gauge),
      named: (text, hints) => named(lexicon, read, text, hints),
      step: paused && (() => this.#change("game.autoplay", {})),
      act: (action, event) => this.#act(action, event),
      waitFor: (answer) => {
        this.element.ariaBusy = "true";
        return answer.finally(() => (this.element.ariaBusy = "false"));
      },
      pick: (picks) => {
        picking.picks = picks;
        this.draw();
        if (document.querySelector(":focus-visible")) focusPlayable();
      },
      cancel: () => {
        picking.reset();
        this.draw();
      },
    };
    return scene;
  }

  draw() {
    const { scene } = this;
    const [bar, replay, log, map] = this.parts;
    keepingFocus(() => {
      for (const part of [bar, replay]) part.draw(scene);
      fill(this.strip, tableStrip(scene));
      fill(this.seats, seatPanels(scene));
      this.tray.hidden = scene.status.seats.every((seat) => scene.status.bots[seat]);
      this.prompt.hidden = scene.at !== null;
      this.prompt.classList.toggle("yours", scene.picking.actions.length > 0 || scene.view.over);
      fill(this.prompt, prompt(scene));
      for (const part of [log, map]) part.draw(scene);
      const drawn = this.element.querySelectorAll(":is(.strip, .map, .seats) [data-key]");
      const shown = [...drawn].map((element) => element.dataset.key);
      fill(this.tray, scene.awaited ? this.#curtain(scene.awaited) : tray(scene, shown, map.key()));
    });
    scene.stirred.clear();
  }

  #curtain(seat) {
    const name = this.lexicon.seat(seat);
    const onclick = (event) => {
      if (event.detail > 1) return;
      this.#seated = seat;
      return this.refresh();
    };
    return h(
      "div.curtain",
      {},
      emblem(this.lexicon, seat),
      h("p", {}, `Pass the screen to ${name}. Everyone else, look away.`),
      h("button.choice.primary", { onclick }, `I am ${name}: show my hand`),
    );
  }

  /** The second click of a double click would land on the next decision, so it is dropped. */
  #act(action, event) {
    if (event.detail > 1 || this.#changing) return;
    closeNote();
    this.#unread = (this.scene.log.at(-1)?.index ?? 0) + 1;
    return this.#change("game.apply", { action: action.text });
  }

  /** It names the revision that is on the screen, so a stale tab changes nothing. */
  async #change(method, params) {
    const { id, revision } = this.status;
    this.#changing = true;
    this.element.ariaBusy = "true";
    try {
      const status = await call(method, { id, revision, ...params });
      trouble();
      await this.refresh(status);
    } catch (error) {
      const [stale, byBot] = [error.kind === "stale", method === "game.autoplay"];
      if (!stale) trouble(error.message);
      else if (!byBot)
        trouble("The game had moved on, so nothing was done. Here it is as it stands.");
      if (byBot && !stale) this.pace = "Paused"; // or a failing bot would be asked for ever
      await this.refresh();
    } finally {
      this.#changing = false;
    }
  }

  #letBotsMove() {
    const { bots, to_act: seat } = this.status;
    const wait = PACES[this.pace];
    if (!bots[seat] || wait === null || this.at !== null) return false;
    const decisions = wait ? 1 : 50;
    const move = () => this.signal.aborted || this.#change("game.autoplay", { decisions });
    this.#timer = setTimeout(move, wait);
    return true;
  }

  setPace(pace) {
    this.pace = localStorage.pace = pace;
    return this.refresh();
  }

  undo() {
    clearTimeout(this.#timer);
    this.#unread = Infinity;
    return this.#change("game.undo", {});
  }

  replay(at) {
    this.at = at;
    return this.refresh();
  }
}
