// The one place that decides whose secrets may be on the screen.
// The page fetches only the view of the `viewer`, so nothing else can show another's.

import type { Holder, Status, View } from "protocol";
import { keptByTab } from "../store";

export const peopleAt = (status: Status) => status.seats.filter((seat) => !status.bots[seat]);
const sightOf = (view: View) => JSON.stringify({ ...view, viewer: null, decision: null });

export class Secrets {
  /** The person who has said that the screen is theirs, and the revision until which that holds. */
  #holder: string | null = null;
  #revision: number | null = null;
  /** Whether a seat has something to hide: a hand, or anything else that spectators are not shown. */
  #exist: boolean;

  /** A `guest` has the link to a seat, or to none. */
  constructor(
    hasHands: boolean,
    readonly guest: Holder | null,
  ) {
    this.#exist = hasHands;
  }

  /** The seat whose eyes the screen has, or null for a spectator's. */
  viewer(status: Status): string | null {
    if (this.guest) return this.guest.seat;
    if (status.invited) return null; // the seats belong to their links
    if (!this.#exist || !this.#isShared(status)) return status.at_screen;
    return this.#holds(status) ? this.#holder : null;
  }

  /** The person whom the curtain waits for, if it is down. */
  awaited(status: Status): string | null {
    return this.#isShared(status) && !this.viewer(status) ? status.at_screen : null;
  }

  hasSeveral = (status: Status) => !this.guest && !status.invited && peopleAt(status).length > 1;
  #isShared = (status: Status) => this.hasSeveral(status) && !keptByTab[`alone ${status.id}`];
  #holds = (status: Status) =>
    status.revision === this.#revision && status.at_screen === this.#holder;

  /** The awaited person says that they are there. */
  lift(status: Status): void {
    [this.#holder, this.#revision] = [status.at_screen, status.revision];
  }

  drop(): void {
    this.#holder = this.#revision = null;
  }

  /** Whether a person has the screen to themselves, until the curtain drops. */
  isLifted = (status: Status) => this.#exist && this.#isShared(status) && this.#holds(status);

  /** The holder keeps the screen only through their own actions, and while they are still to act. */
  acted(before: Status, after: Status): void {
    if (this.#holds(before) && after.at_screen === this.#holder) this.#revision = after.revision;
  }

  /** Whether a spectator's view is needed too, to tell if a game with no hands has secrets. */
  isInDoubt = (status: Status) => !this.#exist && this.#isShared(status);

  /** True if the seat's view turns out to have some, and so must not be shown. */
  foundIn(view: View, spectators: View): boolean {
    this.#exist ||= sightOf(view) !== sightOf(spectators);
    return this.#exist;
  }
}
