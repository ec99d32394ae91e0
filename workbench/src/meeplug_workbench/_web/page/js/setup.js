// The set-up form, built from the manifests and checked by the server as it is filled in.

import { addressOf } from "./address.js";
import { call, patiently, site } from "./api.js";
import { choices, choicesFor, remember } from "./choices.js";
import { brand, fill, h, keepingFocus, listed, spaced } from "./dom.js";
import { optionField, pluginCard, section, select, setting, valueOf } from "./fields.js";
import { Lexicon } from "./lexicon.js";
import { addPack, isOutdated } from "./packs.js";
import { emblem } from "./pieces.js";
import { fileButton, listSaved, loadButton } from "./saved.js";
import { EMPTY, PERSON, seating } from "./seating.js";

const OFFERS_CHANGED = "What is on offer has changed. Look over the form, and start again.";
const ONLY_A_COPY = "This is the file as it was when added. If you have edited it, add it again.";

export async function showSetup(app, signal) {
  const setup = new Setup(signal);
  await setup.check();
  if (signal.aborted) return;
  document.title = "meeplug";
  const saved = h("ul.saved", { tabindex: -1 });
  const tagline = h("h1", {}, h("span.with", {}, "Board games whose expansions are plugins"));
  const aside = h("aside", {}, h("h2", {}, "Go on with a game"), saved, loadButton("Load a save…"));
  fill(app, h("header.bar", {}, brand(), tagline), h("main.setup", {}, setup.form, aside));
  await listSaved(saved);
}

class Setup {
  #fields = h("div", { tabindex: -1 });
  #seed = h("input", {
    placeholder: "random",
    inputmode: "numeric",
    value: choices.seed ?? site?.form.seed,
    oninput: ({ target }) => ((choices.seed = target.value), this.#judge()),
    "data-key": "seed",
  });
  #button = h("button.primary", {}, "Start the game");
  #verdict = h("p.problem", { role: "alert" });
  #remark = h("p.quiet");
  form = h(
    "form",
    { onsubmit: (event) => this.#start(event), novalidate: true },
    h("h2", {}, "A new game"),
    this.#fields,
    h("footer", {}, this.#button, this.#verdict, this.#remark),
  );
  plugins = [];
  /** The last selection of this game that could be played, and what is wrong with this one. */
  lexicon = null;
  problem = "";
  #checks = 0;
  #checking;
  /** What the fields were last drawn from; null if they must be drawn again. */
  #drawn = null;
  /** The packs that are being read. */
  #reading = new Set();
  #starting = false;

  constructor(signal) {
    this.signal = signal;
    addEventListener("focus", () => this.check({ quiet: true }), { signal }); // after an editor
  }

  titleOf = (id) => this.plugins.find((plugin) => plugin.id === id)?.title || spaced(id);

  get games() {
    return this.plugins.filter(({ game, error, offered }) => !game && (!error || offered));
  }

  /** The player's, or else the one that the site or the server's first offer is for. */
  get game() {
    const offers = this.plugins.filter(({ offered }) => offered).map(({ id, game }) => game ?? id);
    const ids = this.games.map(({ id }) => id);
    return [choices.game, site?.form.game, ...offers, ...ids].find((id) => ids.includes(id));
  }

  get #chosen() {
    return choicesFor(this.game);
  }

  /** What a site has for this game, until the player chooses otherwise. */
  get #given() {
    return site?.form.game === this.game ? site.form : { ticked: [], options: {}, packs: [] };
  }

  /** One that was wanted stays in the form when it breaks, so that no game starts without it. */
  get #expansions() {
    const isWanted = (id) => this.#chosen.ticks[id] ?? this.#given.ticked.includes(id);
    return this.plugins.filter(({ id, game, error }) =>
      game ? game === this.game : error && isWanted(id),
    );
  }

  #isTicked(id) {
    const offers = this.#expansions.filter(({ offered }) => offered);
    const usual = [...this.#given.ticked, ...offers.flatMap((each) => [each.id, ...each.requires])];
    return this.#chosen.ticks[id] ?? usual.includes(id);
  }

  get #ticked() {
    return this.#expansions.map(({ id }) => id).filter((id) => this.#isTicked(id));
  }

  get #options() {
    return { ...this.#given.options, ...this.#chosen.options };
  }

  get #declared() {
    const ids = [this.game, ...this.#ticked];
    const enabled = this.plugins.filter(({ id }) => ids.includes(id));
    const all = enabled.flatMap(({ id, options }) => options.map((each) => ({ ...each, of: id })));
    // Two expansions' options of one name each go by their expansion's id, and then that name.
    const isShared = (option) => all.some((other) => other !== option && other.id === option.id);
    return all.map((each) => (isShared(each) ? { ...each, id: `${each.of}-${each.id}` } : each));
  }

  get #selection() {
    const chosen = this.#declared.filter(({ id }) => id in this.#options);
    const options = Object.fromEntries(chosen.map(({ id }) => [id, this.#options[id]]));
    const own = this.#given.packs.filter(({ name }) => this.#chosen.ticks[name] !== false);
    const packs = [...own, ...this.#chosen.packs].map(({ name, text }) => ({ name, text }));
    return { game: this.game, expansions: this.#ticked, options, packs };
  }

  get #seating() {
    return this.lexicon ? seating(this.lexicon.rules, this.#chosen.players, site?.form.seats) : [];
  }

  get #seated() {
    return this.#seating.filter(([, player]) => player !== EMPTY);
  }

  /** A `quiet` check, as while a value is typed, leaves the fields alone unless they must change. */
  check({ quiet = false } = {}) {
    return (this.#checking = this.#check(quiet));
  }

  /** Files may have been edited since the last check, so everything is looked at again. */
  async #described() {
    this.plugins = await call("plugins.list");
    if (!this.game) throw new Error("No game is installed. `meeplug list` says how to add them.");
    for (const pack of this.#chosen.packs) {
      const problem = `${pack.name} has changed on disk. Add it again, or remove it.`;
      if (await isOutdated(pack)) throw new Error(problem);
    }
    return call("rules.describe", this.#selection);
  }

  async #check(quiet) {
    remember();
    const turn = ++this.#checks;
    if (!quiet) this.#drawn = null;
    this.form.ariaBusy = "true";
    const outcome = await patiently(() => this.#described(), this.signal).then(
      (rules) => ({ lexicon: new Lexicon(rules), problem: "" }),
      (error) => ({ problem: error.message }),
    );
    if (turn !== this.#checks) return;
    Object.assign(this, outcome);
    const outline = JSON.stringify([this.plugins, this.#seating]);
    if (outline !== this.#drawn) keepingFocus(() => this.#drawFields(), this.#fields);
    this.#drawn = outline;
    this.#judge();
    this.form.ariaBusy = "false";
  }

  /** Say what keeps the game from starting, if anything. */
  #judge() {
    remember();
    const badSeed = /^\s*\d{0,15}\s*$/.test(this.#seed.value) ? "" : "A seed is up to 15 digits.";
    const [counts, seated] = [this.lexicon?.rules.players ?? [], this.#seated.length];
    const miscount = `This takes ${counts[0]} to ${counts.at(-1)} players, not ${seated}.`;
    this.#verdict.textContent = this.problem || (counts.includes(seated) ? badSeed : miscount);
    this.#button.disabled = this.#verdict.textContent !== "";
    const watching =
      !this.#button.disabled && this.#seated.every(([, player]) => player !== PERSON);
    this.#remark.textContent = watching ? "No seat has a person, so you will only watch." : "";
  }

  /** An event handler that notes a change, and has it checked. */
  #changing(change) {
    return (event) => {
      change(event.target);
      return this.check({ quiet: event.type === "input" });
    };
  }

  #drawFields() {
    const games = this.games.map((game) => this.#gameChoice(game));
    const expansions = this.#expansions.map((plugin) => this.#expansion(plugin));
    const own = this.#given.packs.map(({ name }) => {
      const checked = this.#chosen.ticks[name] !== false;
      return this.#tickBox({ id: name, title: name, description: "A data pack." }, checked);
    });
    const extras = [expansions, own, this.#packs()];
    const broken = this.plugins.filter(({ error, offered }) => error && !offered);
    const errors = broken.map(({ error }) => h("p.quiet", {}, `Not available: ${error}`));
    const seats = this.#seating.map(([seat, player]) => this.#seat(seat, player));
    const options = this.#declared.map((option) => this.#option(option));
    const seed = setting("Seed", "The same seed deals the same game.", this.#seed);
    fill(
      this.#fields,
      section("Game", h("div.plugins", {}, games)),
      section("Expansions and data packs", h("div.plugins", {}, extras), errors),
      h("div.columns", {}, section("Seats", seats), section("Options", options, seed)),
    );
  }

  #gameChoice(game) {
    const onchange = this.#changing(() => {
      choices.game = game.id;
      this.lexicon = null;
    });
    return pluginCard(game, {
      type: "radio",
      name: "game",
      checked: game.id === this.game,
      onchange,
    });
  }

  #tickBox(plugin, checked, ...terms) {
    const { ticks } = this.#chosen;
    const onchange = this.#changing((box) => (ticks[plugin.id] = box.checked));
    return pluginCard(plugin, { type: "checkbox", checked, onchange }, terms);
  }

  #expansion(plugin) {
    const { id, requires } = plugin;
    const rivals = this.plugins.filter((other) => other.conflicts.includes(id)).map((p) => p.id);
    const conflicts = [...new Set([...plugin.conflicts, ...rivals])];
    const checked = this.#isTicked(id);
    const met = (other) => [this.game, ...this.#ticked].includes(other);
    const term = (words, ids, unmet) =>
      ids.length > 0 &&
      h(
        "small.term",
        { class: [checked && unmet && "unmet"] },
        `${words} ${listed(ids.map(this.titleOf))}`,
      );
    return this.#tickBox(
      plugin,
      checked,
      plugin.error && h("small.term.unmet", {}, "It cannot be loaded now."),
      term("Requires", requires, !requires.every(met)),
      term("Conflicts with", conflicts, conflicts.some(met)),
    );
  }

  #packs() {
    const { packs } = this.#chosen;
    const rows = packs.map((pack) => {
      const { name, file } = pack;
      const onclick = this.#changing(
        () => packs.includes(pack) && packs.splice(packs.indexOf(pack), 1),
      );
      const remove = { type: "button", onclick, "aria-label": `Remove ${name}` };
      const caution = !file && h("small", {}, ONLY_A_COPY);
      return h("p", {}, h("b", {}, name), " ", h("button.link", remove, "Remove"), caution);
    });
    const kinds = site ? ".toml or .csv" : ".toml, .csv or .xlsx"; // a site has no openpyxl
    const accept = `.toml,.txt,.csv,.tsv,.zip${site ? "" : ",.xlsx"}`;
    const add = fileButton("Add a data pack…", accept, async (file) => {
      const reading = addPack(packs, file).then(() => this.check());
      this.#reading.add(reading);
      await reading.finally(() => this.#reading.delete(reading));
    });
    const limits = `A ${kinds} file of up to 2 MB, or a .zip of up to 6 MB`;
    return h("div.packs", {}, rows, add, h("small", {}, limits));
  }

  #seat(seat, player) {
    const [lexicon, chosen] = [this.lexicon, this.#chosen];
    const bots = Object.keys(lexicon.rules.bots).map((id) => [id, `${spaced(id)} bot`]);
    const onchange = this.#changing(({ value }) => {
      const here = Object.entries(chosen.players).filter(([s]) => lexicon.rules.seats.includes(s));
      const people = this.#seated.filter(([, each]) => each === PERSON);
      chosen.players = Object.fromEntries([...here, ...people, [seat, value]]);
    });
    const attributes = { onchange, "data-key": `seat:${seat}`, title: lexicon.rules.bots[player] };
    const choice = select(attributes, [[PERSON, "Person"], ...bots, [EMPTY, "Empty"]], player);
    return setting([emblem(lexicon, seat), lexicon.seat(seat)], "", choice);
  }

  #option(option) {
    const [{ options }, rules] = [this.#chosen, this.lexicon?.rules];
    const value = this.#options[option.id] ?? rules?.options[option.id]; // a pack may sway a default
    const changed = this.#changing((input) => (options[option.id] = valueOf(input)));
    return optionField(option, value, rules?.content ?? [], changed);
  }

  async #start(event) {
    event.preventDefault();
    if (this.#starting) return;
    this.#starting = true;
    try {
      const shown = String([this.game, this.#ticked]);
      await Promise.all(this.#reading);
      this.check({ quiet: true });
      for (let checked; checked !== this.#checking;) await (checked = this.#checking);
      if (this.#button.disabled) return;
      if (shown !== String([this.game, this.#ticked])) throw new Error(OFFERS_CHANGED);
      const { id } = await call("game.new", {
        ...this.#selection,
        seats: this.#seated.map(([seat]) => seat),
        bots: Object.fromEntries(this.#seated.filter(([, player]) => player !== PERSON)),
        seed: this.#seed.value.trim() ? Number(this.#seed.value) : null,
      });
      choices.seed = ""; // or the next game would be dealt alike
      remember();
      location.hash = addressOf(id);
    } catch (error) {
      this.#verdict.textContent = error.message;
    } finally {
      this.#starting = false;
    }
  }
}
