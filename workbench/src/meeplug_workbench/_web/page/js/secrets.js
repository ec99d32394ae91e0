// The one place that decides whose secrets may be on the screen.
// The page fetches only the view of the `viewer`, so nothing else can show another's.

const peopleAt = (status) => status.seats.filter((seat) => !status.bots[seat]);
const sightOf = (view) => JSON.stringify({ ...view, viewer: null, decision: null });

export class Secrets {
  /** The person who has said that the screen is theirs, and the revision until which that holds. */
  #holder = null;
  #revision = null;
  /** Whether a seat has something to hide: a hand, or anything else that spectators are not shown. */
  #exist;

  /** A `guest` has the link to a seat, or to none. */
  constructor(lexicon, guest) {
    this.guest = guest;
    this.#exist = lexicon.hasHands;
  }

  /** The seat whose eyes the screen has, or null for a spectator's. */
  viewer(status) {
    if (this.guest) return this.guest.seat;
    if (status.invited) return null; // the seats belong to their links
    if (!this.#exist || !this.#isShared(status)) return status.at_screen;
    return this.#holds(status) ? this.#holder : null;
  }

  /** The person whom the curtain waits for, if it is down. */
  awaited(status) {
    return this.#isShared(status) && !this.viewer(status) ? status.at_screen : null;
  }

  #isShared = (status) => !this.guest && !status.invited && peopleAt(status).length > 1;
  #holds = (status) => status.revision === this.#revision && status.at_screen === this.#holder;

  /** The awaited person says that they are there. */
  lift(status) {
    [this.#holder, this.#revision] = [status.at_screen, status.revision];
  }

  drop() {
    this.#holder = this.#revision = null;
  }

  /** Whether a person has the screen to themselves, until the curtain drops. */
  isLifted = (status) => this.#exist && this.#isShared(status) && this.#holds(status);

  /** The holder keeps the screen only through their own actions, and while they are still to act. */
  acted(before, after) {
    if (this.#holds(before) && after.at_screen === this.#holder) this.#revision = after.revision;
  }

  /** Whether a spectator's view is needed too, to tell if a game with no hands has secrets. */
  isInDoubt = (status) => !this.#exist && this.#isShared(status);

  /** True if the seat's view turns out to have some, and so must not be shown. */
  foundIn(view, spectators) {
    return (this.#exist ||= sightOf(view) !== sightOf(spectators));
  }
}
