// One game on the screen: keeping it up to date, acting in it, and letting the bots move.

import type { Action, Holder, Status } from "protocol";
import { call, deliver, patiently } from "../service/api";
import { isKind, messageOf } from "../service/problems";
import { kept, state, update, waitFor } from "../store";
import { announce } from "./alerts";
import { follow } from "./following";
import { Lexicon } from "./lexicon";
import { fetchScene, type Scene } from "./scene";
import { Secrets } from "./secrets";

/** Milliseconds between the bots' moves, and between the parts of a long story. */
export const PACES = { Paused: null, Slow: 1800, Steady: 800, Fast: 200, Instant: 0 };
export type Pace = keyof typeof PACES;

const MOVED_ON = "The game had moved on, so nothing was done. Here it is as it stands.";
const SENT_AGAIN = "The connection broke, and the game has moved on. The log shows what was done.";

/** How to refresh: only if there is `news`; a story's `next` part; or with `all` of it told. */
type Reach = "news" | "next" | "all";

async function lexiconOf(id: string): Promise<Lexicon> {
  return new Lexicon(
    ...(await Promise.all([call("game.rules", { id }), call("game.art", { id })])),
  );
}

export class Play {
  /** In a replay, how many actions are wanted; otherwise null. */
  at: number | null = null;
  pace: Pace = (kept.pace ?? "") in PACES ? (kept.pace as Pace) : "Steady";
  readonly secrets: Secrets;
  /** Refreshes take turns, so none can overtake another. */
  #queue = Promise.resolve();
  #timer: number | undefined;
  #isFollowed = false;

  constructor(
    readonly id: string,
    public lexicon: Lexicon,
    guest: Holder | null,
    readonly signal: AbortSignal,
  ) {
    this.secrets = new Secrets(lexicon.hasHands, guest);
    addEventListener("focus", () => this.refresh("news"), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  static async open(id: string, guest: Holder | null, signal: AbortSignal): Promise<void> {
    const lexicon = await patiently(() => lexiconOf(id), signal);
    await new Play(id, lexicon, guest, signal).refresh("all");
  }

  refresh(reach: Reach): Promise<void> {
    const done = this.#queue.then(() => patiently(() => this.#fetch(reach), this.signal));
    this.#queue = done.catch(() => undefined);
    return waitFor(done);
  }

  async #fetch(reach: Reach): Promise<void> {
    const [{ id }, before] = [this, state.scene];
    if (this.signal.aborted) return;
    const status = await call("game.status", { id });
    const isSame =
      before?.line !== null || JSON.stringify(status) === JSON.stringify(before.status);
    if (reach === "news" && before?.at === this.at && isSame) return;
    if (before && status.changed_at !== before.status.changed_at)
      this.lexicon = await lexiconOf(id);
    if (this.at !== null) this.at = Math.max(status.earliest, Math.min(this.at, status.history));
    const isLive = this.at === null && this.pace !== "Instant" && !document.hidden;
    const unfold = reach !== "all" && (isLive || (this.at !== null && reach === "next"));
    const scene = await fetchScene(this, status, before, unfold).catch(async (error) => {
      const now = isKind(error, "not-allowed") && (await call("game.status", { id }));
      if (now && now.revision !== status.revision) return null;
      throw error;
    });
    // The curtain may have dropped meanwhile.
    if (!scene || scene.view.viewer !== this.secrets.viewer(status)) return this.#fetch(reach);
    if (!this.signal.aborted) this.#show(scene);
  }

  #show(scene: Scene): void {
    const [next, wait] = [this.nextStep(scene), PACES[this.pace]];
    clearTimeout(this.#timer);
    if (next && wait !== null) this.#timer = setTimeout(next, wait);
    const before = state.scene;
    const isSameDecision =
      before?.status.revision === scene.status.revision &&
      before.moves.all.length === scene.moves.all.length;
    const [picks, drawer] = isSameDecision
      ? [state.picks, state.drawer]
      : [scene.moves.forced, scene.moves.all.length ? "" : state.drawer];
    update({ scene, picks, drawer, isCovered: false, goesOn: Boolean(next) && wait !== null });
    announce(scene);
    if (scene.status.invited && !this.#isFollowed) this.#follow();
  }

  /** What goes on by itself: the rest of a long story, or else a bot that this page moves. */
  nextStep({ status, at, line }: Scene): (() => Promise<void>) | null {
    if (at !== null) return null;
    if (line !== null) return () => this.refresh("next");
    return status.bots[status.to_act ?? ""] && !status.invited ? () => this.#moveBot(status) : null;
  }

  async #moveBot({ id, revision }: Status): Promise<void> {
    const decisions = this.pace === "Instant" ? 50 : 1;
    const moved = call("game.autoplay", { id, revision, decisions }).catch((error) => {
      if (isKind(error, "stale", "unreachable")) return;
      this.pace = "Paused"; // or a failing bot would be asked for ever
      update({ trouble: messageOf(error) });
    });
    await waitFor(moved.then(() => this.refresh("next")));
  }

  #follow(): void {
    this.#isFollowed = true;
    let away = "";
    const heard = (status: Status) => {
      update({ heard: state.heard + 1, trouble: state.trouble === away ? "" : state.trouble });
      if (JSON.stringify(status) !== JSON.stringify(state.scene?.status)) this.refresh("news");
    };
    const lost = (error: unknown) => {
      away = messageOf(error);
      update({ trouble: away });
    };
    follow(this.id, this.signal, heard, lost).catch((error) => {
      document.title = "meeplug"; // the link is void, so nothing of the game stays on the screen
      update({ closed: messageOf(error), note: null, trouble: "" });
    });
  }

  /** Send a person's change. It names the revision that they saw, so no repeat or stale tab acts. */
  async change(what: string, send: () => Promise<unknown>): Promise<void> {
    if (state.isSending) return;
    clearTimeout(this.#timer);
    update({ isSending: true, note: null, trouble: "" });
    let attempts = 0;
    const attempt = () => {
      attempts++;
      return send();
    };
    const sent = deliver(what, attempt).catch((error) => {
      const stale = attempts > 1 ? SENT_AGAIN : MOVED_ON;
      update({ trouble: isKind(error, "stale") ? stale : messageOf(error) });
    });
    await waitFor(
      sent.then(() => this.refresh("next")).finally(() => update({ isSending: false })),
    );
  }

  act({ status, log }: Scene, { text, title }: Action): Promise<void> {
    const asked = { id: this.id, revision: status.revision, action: text };
    update({ unread: (log.at(-1)?.index ?? 0) + 1 });
    return this.change(`Your move, “${title}”,`, async () =>
      this.secrets.acted(status, await call("game.apply", asked)),
    );
  }

  liftCurtain(status: Status): Promise<void> {
    this.secrets.lift(status);
    return this.refresh("all");
  }

  dropCurtain(): Promise<void> {
    this.secrets.drop();
    update({ note: null, isCovered: true }); // at once, even if the server is slow
    return this.refresh("all");
  }

  setPace(pace: Pace): Promise<void> {
    this.pace = kept.pace = pace;
    return this.refresh("next");
  }

  replay(at: number | null, reach: Reach = "news"): Promise<void> {
    this.at = at;
    return this.refresh(at === null ? "all" : reach);
  }
}
