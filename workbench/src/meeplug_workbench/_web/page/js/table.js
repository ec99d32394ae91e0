// One game on the screen: keeping it up to date, acting in it, and letting the bots move.

import { call, deliver, patiently } from "./api.js";
import { fill, settle, trouble } from "./dom.js";
import { follow } from "./following.js";
import { Frame } from "./frame.js";
import { listenToKeys } from "./keyboard.js";
import { Lexicon } from "./lexicon.js";
import { closeNote, openedNote } from "./note.js";
import { fetched, sceneOf } from "./scene.js";
import { Secrets } from "./secrets.js";
import { PACES } from "./toolbar.js";

const MOVED_ON = "The game had moved on, so nothing was done. Here it is as it stands.";
const SENT_AGAIN = "The connection broke, and the game has moved on. The log shows what was done.";

export async function showTable(app, id, guest, signal) {
  const lexicon = new Lexicon(await patiently(() => call("game.rules", { id }), signal));
  if (signal.aborted) return;
  const table = new Table(id, lexicon, guest, signal);
  fill(app, table.frame.element);
  await table.refresh();
}

class Table {
  /** In a replay, how many actions have been played; otherwise null. */
  at = null;
  pace = localStorage.pace in PACES ? localStorage.pace : "Steady";
  /** The log's first line since a person last acted here. */
  unread = Infinity;
  #fetches = 0;
  #changes = 0;
  #waits = 0;
  #acting = false;
  #timer = null;
  /** The latest status that the server has pushed; undefined until the game is followed. */
  #heard;

  constructor(id, lexicon, guest, signal) {
    Object.assign(this, { id, lexicon, signal, secrets: new Secrets(lexicon, guest) });
    this.frame = new Frame(this);
    listenToKeys(() => this.scene?.cancel(), signal);
    addEventListener("focus", () => this.#look(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get status() {
    return this.scene?.status;
  }

  draw() {
    this.frame.draw(this.scene);
  }

  async busyWith(work) {
    this.#waits++;
    this.frame.element.ariaBusy = "true";
    try {
      return await work;
    } finally {
      this.frame.element.ariaBusy = String(--this.#waits > 0 || this.#timer !== null);
    }
  }

  async #look() {
    this.#hear(await patiently(() => call("game.status", { id: this.id }), this.signal));
  }

  /** While something is being fetched or told, the news waits until that is done. */
  #hear(status) {
    if (this.#heard !== undefined) this.#heard = status;
    const isNews = JSON.stringify(status) !== JSON.stringify(this.status);
    if (!isNews || this.#waits || this.scene?.line !== null) return;
    // An answer may have been overtaken by this page's own move.
    this.refresh(status.revision < this.status.revision ? {} : { status });
  }

  #follow() {
    this.#heard = null;
    let away = "";
    const heard = (status) => (settle(away), this.#hear(status));
    follow(this.id, this.signal, heard, (error) => trouble((away = error.message))).catch(
      (error) => {
        this.#fetches++;
        this.frame.close(error.message);
      },
    );
  }

  /** Fetch all that is drawn. Of two fetches that overlap, the later one counts. */
  async refresh({ status, unfold = this.at === null && this.pace !== "Instant" } = {}) {
    const turn = ++this.#fetches;
    this.#stopTimer();
    const shown = (unfold && !document.hidden && this.scene?.log.at(-1)?.index) || null;
    const read = async (known) => {
      const now = known ?? (await call("game.status", { id: this.id }));
      if (this.status && now.changed_at !== this.status.changed_at) {
        this.lexicon = new Lexicon(await call("game.rules", { id: this.id })); // it may be edited
      }
      if (this.at !== null) this.at = Math.max(now.earliest, Math.min(this.at, now.history));
      const { rules } = this.lexicon;
      return (await fetched(this.secrets, now, this.at, shown, this.scene, rules)) ?? read();
    };
    const show = (found) => turn === this.#fetches && !this.signal.aborted && this.#show(found);
    const once = [status]; // after a break, it may be out of date
    await this.busyWith(patiently(() => read(once.pop()), this.signal).then(show));
    const heard = this.#heard;
    if (heard && turn === this.#fetches && this.scene.line === null) {
      this.#heard = null;
      if (JSON.stringify(heard) !== JSON.stringify(this.status)) await this.refresh();
    }
  }

  #show(found) {
    // A note must not outlive its choices, or show one person's cards to the next.
    if (openedNote()?.querySelector(".choice") || found.view.viewer !== this.scene?.view.viewer) {
      closeNote();
    }
    this.scene = sceneOf(this, found);
    const [next, wait] = [this.#nextStep(), PACES[this.pace]];
    this.scene.step = wait === null && next;
    if (next && wait !== null) this.#timer = setTimeout(next, wait);
    if (this.status.invited && this.#heard === undefined) this.#follow();
    this.draw();
  }

  /** What goes on by itself: the rest of a long story, or else a bot that this page moves. */
  #nextStep() {
    const { bots, to_act: seat, invited } = this.status;
    if (this.at !== null) return null;
    if (this.scene.line !== null) return () => this.refresh();
    const decisions = this.pace === "Instant" ? 50 : 1;
    return bots[seat] && !invited ? () => this.change("game.autoplay", { decisions }) : null;
  }

  #stopTimer() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  /** The second click of a double click would land on the next decision, so it is dropped. */
  async act(action, event) {
    if (event.detail > 1 || this.#acting) return;
    closeNote();
    this.unread = (this.scene.log.at(-1)?.index ?? 0) + 1;
    this.#acting = true;
    await this.change("game.apply", { action: action.text }).finally(() => (this.#acting = false));
  }

  /** It names the revision that is on the screen, so neither a stale tab nor a repeat acts. */
  change(method, params = {}) {
    const [before, turn, byBot] = [this.status, ++this.#changes, method === "game.autoplay"];
    this.#stopTimer();
    let attempts = 0;
    const done = (status) => {
      if (!byBot) trouble(); // a person may not have read it yet
      if (method === "game.apply") this.secrets.acted(before, status);
      return this.refresh({ status: turn === this.#changes ? status : undefined });
    };
    const failed = ({ kind, message }) => {
      if (kind === "stale" && !byBot) trouble(attempts > 1 ? SENT_AGAIN : MOVED_ON);
      else if (!["stale", "unreachable"].includes(kind)) trouble(message);
      // Or a failing bot would be asked for ever.
      if (byBot && !["stale", "unreachable"].includes(kind)) this.pace = "Paused";
      return this.refresh();
    };
    const asked = { id: this.id, revision: before.revision, ...params };
    const send = () => (attempts++, call(method, asked));
    return this.busyWith((byBot ? send() : deliver(send)).then(done, failed));
  }

  liftCurtain() {
    this.secrets.lift(this.status);
    return this.refresh();
  }

  dropCurtain() {
    this.secrets.drop();
    closeNote();
    this.frame.clearHand(); // at once, even if the server is slow
    return this.refresh();
  }

  setPace(pace) {
    this.pace = localStorage.pace = pace;
    return this.refresh();
  }

  /** With `unfold`, a long action is gone through a few lines at a time. */
  replay(at, unfold = false) {
    this.at = at;
    return this.refresh({ unfold });
  }
}
