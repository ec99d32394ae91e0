// The set-up form, built from the manifests and checked by the server as it is filled in.

import { addressOf } from "./address.js";
import { call, patiently, readPack, site } from "./api.js";
import { brand, fill, h, keepingFocus, listed, spaced } from "./dom.js";
import { optionField, pluginCard, section, select, setting, valueOf } from "./fields.js";
import { Lexicon } from "./lexicon.js";
import { emblem } from "./pieces.js";
import { fileButton, listSaved, loadButton } from "./saved.js";
import { EMPTY, PERSON, seating } from "./seating.js";

const KEPT = site ? `setup ${location.pathname}` : "setup"; // sites may share an origin

export async function showSetup(app, signal) {
  const setup = new Setup(await patiently(() => call("plugins.list"), signal), signal);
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
    oninput: () => this.#judge(),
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
  ticked = new Set();
  options = {};
  packs = [];
  /** Who plays each seat, where that has been chosen. */
  players = {};
  /** The last selection of this game that could be played, and what is wrong with this one. */
  lexicon = null;
  problem = "";
  #checks = 0;
  #checking;
  #starting = false;

  constructor(plugins, signal) {
    Object.assign(this, { plugins, signal });
    this.games = plugins.filter((plugin) => !plugin.error && !plugin.game);
    this.game = this.games[0]?.id;
    this.#recall();
  }

  /** The form outlives a reload, and a visit to a game, in this tab. */
  #remember() {
    const { game, options, packs, players } = this;
    const kept = {
      game,
      options,
      packs,
      players,
      ticked: [...this.ticked],
      seed: this.#seed.value,
    };
    try {
      sessionStorage[KEPT] = JSON.stringify(kept);
    } catch {
      sessionStorage.removeItem(KEPT); // its packs are more than the browser will keep
    }
  }

  #recall() {
    const {
      ticked,
      seed,
      seats: _,
      ...kept
    } = JSON.parse(sessionStorage[KEPT] ?? "null") ?? site?.form ?? {};
    const exists = (id) => this.plugins.some((plugin) => plugin.id === id && !plugin.error);
    if (!exists(kept.game)) return;
    Object.assign(this, kept, { ticked: new Set(ticked.filter(exists)) });
    this.#seed.value = seed;
  }

  titleOf = (id) => this.plugins.find((plugin) => plugin.id === id)?.title || spaced(id);

  get #declared() {
    const enabled = this.plugins.filter(({ id }) => id === this.game || this.ticked.has(id));
    return enabled.flatMap((plugin) => plugin.options);
  }

  get #selection() {
    const chosen = this.#declared.filter(({ id }) => id in this.options);
    const options = Object.fromEntries(chosen.map(({ id }) => [id, this.options[id]]));
    return { game: this.game, expansions: [...this.ticked], options, packs: this.packs };
  }

  get #seating() {
    return this.lexicon ? seating(this.lexicon.rules, this.players, site?.form.seats) : [];
  }

  get #seated() {
    return this.#seating.filter(([, player]) => player !== EMPTY);
  }

  /** While a value is `typed`, the fields are left alone unless the seats change. */
  check({ typed = false } = {}) {
    return (this.#checking = this.#check(typed));
  }

  async #check(typed) {
    this.#remember();
    const turn = ++this.#checks;
    this.form.ariaBusy = "true";
    const none = () => Promise.reject(new Error("No game is installed. Add one with pip install."));
    const describe = () => call("rules.describe", this.#selection);
    const outcome = await (this.game ? patiently(describe, this.signal) : none()).then(
      (rules) => ({ lexicon: new Lexicon(rules), problem: "" }),
      (error) => ({ problem: error.message }),
    );
    if (turn !== this.#checks) return;
    const before = String(this.#seating);
    Object.assign(this, outcome);
    if (!typed || before !== String(this.#seating)) {
      keepingFocus(() => this.#drawFields(), this.#fields);
    }
    this.#judge();
    this.form.ariaBusy = "false";
  }

  /** Say what keeps the game from starting, if anything. */
  #judge() {
    this.#remember();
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
      return this.check({ typed: event.type === "input" });
    };
  }

  #drawFields() {
    const games = this.games.map((game) => this.#gameChoice(game));
    const expansions = this.plugins.filter((plugin) => plugin.game === this.game);
    const extras = [expansions.map((each) => this.#expansion(each)), this.#packs()];
    const broken = this.plugins.filter((plugin) => plugin.error);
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
      Object.assign(this, { game: game.id, options: {}, packs: [], players: {}, lexicon: null });
      this.ticked.clear();
    });
    return pluginCard(game, {
      type: "radio",
      name: "game",
      checked: game.id === this.game,
      onchange,
    });
  }

  #expansion(plugin) {
    const { id, requires } = plugin;
    const rivals = this.plugins.filter((other) => other.conflicts.includes(id)).map((p) => p.id);
    const conflicts = [...new Set([...plugin.conflicts, ...rivals])];
    const checked = this.ticked.has(id);
    const met = (other) => other === this.game || this.ticked.has(other);
    const term = (words, ids, unmet) =>
      ids.length > 0 &&
      h(
        "small.term",
        { class: [checked && unmet && "unmet"] },
        `${words} ${listed(ids.map(this.titleOf))}`,
      );
    const onchange = this.#changing(() => (checked ? this.ticked.delete(id) : this.ticked.add(id)));
    return pluginCard(
      plugin,
      { type: "checkbox", checked, onchange },
      term("Requires", requires, !requires.every(met)),
      term("Conflicts with", conflicts, conflicts.some(met)),
    );
  }

  #packs() {
    const without = (name) => this.packs.filter((pack) => pack.name !== name);
    const rows = this.packs.map(({ name }) => {
      const onclick = this.#changing(() => (this.packs = without(name)));
      const remove = { type: "button", onclick, "aria-label": `Remove ${name}` };
      return h("p", {}, h("b", {}, name), " ", h("button.link", remove, "Remove"));
    });
    const kinds = site ? ".toml or .csv" : ".toml, .csv or .xlsx"; // a site has no openpyxl
    const accept = `.toml,.txt,.csv,.tsv${site ? "" : ",.xlsx"}`;
    const add = fileButton("Add a data pack…", accept, async (file) => {
      const pack = await readPack(file);
      this.packs = [...without(pack.name), pack];
      return this.check();
    });
    return h("div.packs", {}, rows, add, h("small", {}, `A ${kinds} file of up to 2 MB`));
  }

  #seat(seat, player) {
    const { lexicon } = this;
    const bots = Object.keys(lexicon.rules.bots).map((id) => [id, `${spaced(id)} bot`]);
    const onchange = this.#changing(({ value }) => {
      const here = Object.entries(this.players).filter(([s]) => lexicon.rules.seats.includes(s));
      const people = this.#seated.filter(([, each]) => each === PERSON);
      this.players = Object.fromEntries([...here, ...people, [seat, value]]);
    });
    const attributes = { onchange, "data-key": `seat:${seat}`, title: lexicon.rules.bots[player] };
    const choice = select(attributes, [[PERSON, "Person"], ...bots, [EMPTY, "Empty"]], player);
    return setting([emblem(lexicon, seat), lexicon.seat(seat)], "", choice);
  }

  #option(option) {
    const changed = this.#changing((input) => (this.options[option.id] = valueOf(input)));
    return optionField(option, this.options[option.id], this.lexicon?.rules.content ?? [], changed);
  }

  async #start(event) {
    event.preventDefault();
    if (this.#starting) return;
    this.#starting = true;
    try {
      for (let checked; checked !== this.#checking;) await (checked = this.#checking);
      if (this.#button.disabled) return;
      const { id } = await call("game.new", {
        ...this.#selection,
        seats: this.#seated.map(([seat]) => seat),
        bots: Object.fromEntries(this.#seated.filter(([, player]) => player !== PERSON)),
        seed: this.#seed.value.trim() ? Number(this.#seed.value) : null,
      });
      this.#seed.value = ""; // or the next game would be dealt alike
      this.#remember();
      location.hash = addressOf(id);
    } catch (error) {
      this.#verdict.textContent = error.message;
    } finally {
      this.#starting = false;
    }
  }
}
