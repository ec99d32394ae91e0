// What the set-up form amounts to: the player's choices, over what the server or the site offers.

import type { Description, Option, Plugin } from "protocol";
import { site } from "../service/api";
import { choices, choicesFor, type GameChoices, type Value } from "./choices";

export const [PERSON, EMPTY] = ["(person)", "(empty)"]; // no bot's id has brackets

export class Selection {
  readonly games: Plugin[];
  readonly game: string;
  readonly chosen: GameChoices;
  /** What a site has for this game, until the player chooses otherwise. */
  readonly given: Pick<NonNullable<typeof site>["form"], "ticked" | "options" | "packs">;
  readonly expansions: Plugin[];
  /** The ids of the expansions that are offered, and of those that are wanted. */
  readonly featured: string[];
  readonly ticked: string[];

  constructor(readonly plugins: Plugin[]) {
    this.games = plugins.filter(({ game, error, offered }) => !game && (!error || offered));
    const ids = this.games.map(({ id }) => id);
    const offers = plugins.filter(({ offered }) => offered).map(({ id, game }) => game ?? id);
    this.game =
      [choices().game, site?.form.game, ...offers, ...ids].find((id) => id && ids.includes(id)) ??
      "";
    this.chosen = choicesFor(this.game);
    this.given = site?.form.game === this.game ? site.form : { ticked: [], options: {}, packs: [] };
    // One that was wanted stays in the form when it breaks, so that no game starts without it.
    const isWanted = (id: string) => this.chosen.ticks[id] ?? this.given.ticked.includes(id);
    this.expansions = plugins.filter(({ id, game, error }) =>
      game ? game === this.game : error && isWanted(id),
    );
    const offered = this.expansions.filter((each) => each.offered);
    this.featured = [
      ...this.given.ticked,
      ...offered.flatMap((each) => [each.id, ...each.requires]),
    ];
    this.ticked = this.expansions
      .map(({ id }) => id)
      .filter((id) => this.chosen.ticks[id] ?? this.featured.includes(id));
  }

  get values(): Record<string, Value> {
    return { ...this.given.options, ...this.chosen.options };
  }

  /** Two expansions' options of one name each go by their expansion's id, and then that name. */
  options(ticked = this.ticked): Option[] {
    const enabled = this.plugins.filter(({ id }) => [this.game, ...ticked].includes(id));
    const all = enabled.flatMap(({ id, options }) => options.map((each) => ({ ...each, of: id })));
    const isShared = (option: Option) =>
      all.some((other) => other !== option && other.id === option.id);
    return all.map((each) => (isShared(each) ? { ...each, id: `${each.of}-${each.id}` } : each));
  }

  /** The request for these expansions, with every card. */
  whole(expansions = this.ticked) {
    const declared = this.options(expansions).map(({ id }) => id);
    const options = Object.fromEntries(
      Object.entries(this.values).filter(([id]) => declared.includes(id)),
    );
    const own = this.given.packs.filter(({ name }) => this.chosen.ticks[name] !== false);
    const packs = [...own, ...this.chosen.packs].map(({ name, text }) => ({ name, text }));
    return { game: this.game, expansions, options, packs };
  }

  /** The same, with a pack that removes those unticked cards that these rules have. */
  request(rules: Description | undefined) {
    const request = this.whole();
    const cards = rules?.content.filter((entry) => this.isUnticked(entry.kind, entry.id)) ?? [];
    const lines = [...Map.groupBy(cards, ({ kind }) => kind)].map(
      ([kind, some]) => `${JSON.stringify(kind)} = ${JSON.stringify(some.map(({ id }) => id))}`,
    );
    const header = `[pack]\ntitle = "${cards.length} left out"\nafter = ${JSON.stringify(rules?.plugins.map(({ id }) => id))}`;
    const pack = { name: "left-out.toml", text: [header, "[remove]", ...lines].join("\n") };
    return cards.length ? { ...request, packs: [...request.packs, pack] } : request;
  }

  isUnticked = (kind: string, id: string) =>
    Boolean(this.chosen.unticked?.some((card) => card[0] === kind && card[1] === id));

  /** Each seat with its player: as chosen, or else the usual table, with one person and bots. */
  seating({ seats, default_seats: usual, default_bot: bot, bots, content, plugins }: Description) {
    const { players } = this.chosen;
    const wanted = site?.form.seats ?? [];
    const full = wanted.length && wanted.every((seat) => seats.includes(seat)) ? wanted : usual;
    // Whoever comes to try a new power wants to play it.
    const isFeatured = (id: string) =>
      this.featured.includes(id) || !this.plugins.some((each) => each.id === id);
    const brought = content.filter(
      ({ kind, plugin }) => kind === "seat" && plugin !== plugins[0]?.id && isFeatured(plugin),
    );
    const first = [...brought.map(({ id }) => id).reverse(), ...seats].find((seat) =>
      full.includes(seat),
    );
    const table = seats.map((seat): [string, string] => {
      const player = players[seat] ?? "";
      if ([PERSON, EMPTY].includes(player) || player in bots) return [seat, player];
      return [seat, seat === first ? PERSON : full.includes(seat) ? bot : EMPTY];
    });
    // A person whose seat has gone with its expansion takes the first that is played.
    const isGone = Object.entries(players).some(
      ([seat, player]) => player === PERSON && !seats.includes(seat),
    );
    const free = table.find(([, player]) => player !== EMPTY);
    if (free && isGone && !table.some(([, player]) => player === PERSON)) free[1] = PERSON;
    return table;
  }
}
