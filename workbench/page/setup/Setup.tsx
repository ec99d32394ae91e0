// The set-up form, built from the manifests, with the saved games beside it.

import type { ComponentChildren } from "preact";
import type { Option } from "protocol";
import type { Lexicon } from "../game/lexicon";
import { type Form, state, update } from "../store";
import { Icon } from "../table/Icon";
import { Rules } from "../table/Rules";
import { Brand, Select } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { listed, spaced } from "../words";
import { choices, remember, type Value } from "./choices";
import { Expansions, PluginCard } from "./Expansions";
import { check, seated, seed, start, verdict } from "./form";
import { LoadButton, Saved } from "./Saved";
import { EMPTY, PERSON, Selection } from "./selection";

const Setting = ({
  name,
  help,
  children,
}: {
  name: ComponentChildren;
  help?: string;
  children: ComponentChildren;
}) => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the children are its control
  <label class="setting">
    <span>
      <span class="name">{name}</span>
      {help && <small>{help}</small>}
    </span>
    {children}
  </label>
);

function Seats({ selection, lexicon }: { selection: Selection; lexicon: Lexicon }) {
  const { rules } = lexicon;
  const table = selection.seating(rules);
  const bots = Object.keys(rules.bots).map((id): [string, string] => [id, `${spaced(id)} bot`]);
  const choose = (seat: string, player: string) => {
    const here = Object.entries(selection.chosen.players).filter(([id]) =>
      rules.seats.includes(id),
    );
    selection.chosen.players = Object.fromEntries([
      ...here,
      ...table.filter(([, each]) => each === PERSON),
      [seat, player],
    ]);
    return check();
  };
  return table.map(([seat, player]) => (
    <Setting
      key={seat}
      name={
        <>
          <Icon {...{ seat, lexicon }} />
          {lexicon.seat(seat)}
        </>
      }
      help={spaced(String(lexicon.entry(seat, "seat").values.team ?? ""))}
    >
      <Select
        name={`seat:${seat}`}
        options={[[PERSON, "Person"], ...bots, [EMPTY, "Empty"]]}
        value={player}
        onPick={(value) => choose(seat, value)}
      />
    </Setting>
  ));
}

function OptionField({
  option,
  selection,
  lexicon,
}: {
  option: Option;
  selection: Selection;
  lexicon: Lexicon | null;
}) {
  const { id, least, most, default: usual } = option;
  const value = selection.values[id] ?? lexicon?.rules.options[id] ?? usual; // a pack may sway a default
  const set = (chosen: Value) => {
    selection.chosen.options[id] = chosen;
    return check();
  };
  const entries = lexicon?.rules.content.filter(({ kind }) => kind === option.content) ?? [];
  const words = [
    ...option.choices.map((each) => [each, spaced(each)]),
    ...entries.map((each) => [each.id, each.title]),
  ] as [string, string][];
  const name = `option:${id}`;
  return (
    <Setting
      name={spaced(id)}
      help={entries.find((entry) => entry.id === value)?.description || option.help}
    >
      {words.length > 0 && (
        <Select name={name} options={words} value={String(value)} onPick={set} />
      )}
      {typeof usual === "boolean" && (
        <input
          type="checkbox"
          data-key={name}
          checked={Boolean(value)}
          onChange={({ currentTarget }) => set(currentTarget.checked)}
        />
      )}
      {!words.length && typeof usual !== "boolean" && (
        <input
          {...(typeof usual === "number" ? { type: "number" } : { type: "text" })}
          data-key={name}
          min={least}
          max={most}
          value={String(value)}
          onInput={({ currentTarget }) => set(currentTarget.value)}
        />
      )}
    </Setting>
  );
}

function NewGame({ form }: { form: Form }) {
  const { lexicon } = form;
  const [selection, problem] = [new Selection(form.plugins), verdict(form)];
  const people = seated(form).flatMap(
    ([seat, player]) => (player === PERSON && lexicon?.seat(seat)) || [],
  );
  const onSubmit = (event: Event) => {
    event.preventDefault();
    return start(form);
  };
  const setSeed = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    choices().seed = currentTarget.value;
    remember();
    update();
  };
  return (
    <form noValidate aria-busy={state.waits > 0} onSubmit={onSubmit}>
      <h2 tabIndex={-1} data-rest>
        A new game
      </h2>
      <fieldset>
        <legend>Game</legend>
        <div class="plugins">
          {selection.games.map((plugin) => (
            <PluginCard
              key={plugin.id}
              plugin={plugin}
              type="radio"
              isOn={plugin.id === selection.game}
              onTick={() => Object.assign(choices(), { game: plugin.id })}
            />
          ))}
        </div>
      </fieldset>
      <Expansions {...{ selection, form }} />
      <div class="columns">
        <fieldset>
          <legend>Seats</legend>
          {lexicon && <Seats {...{ selection, lexicon }} />}
        </fieldset>
        <fieldset>
          <legend>Options</legend>
          {selection.options().map((option) => (
            <OptionField key={option.id} {...{ option, selection, lexicon }} />
          ))}
          <Setting name="Seed" help="The same seed deals the same game.">
            <input
              placeholder="random"
              inputMode="numeric"
              data-key="seed"
              value={seed()}
              onInput={setSeed}
            />
          </Setting>
        </fieldset>
      </div>
      <footer>
        <button type="submit" class="primary" disabled={problem !== ""}>
          Start the game
        </button>
        {lexicon && (
          <Button
            onPress={(anchor) => openNote(anchor, "How to play", () => <Rules lexicon={lexicon} />)}
          >
            Rules
          </Button>
        )}
        <p class="problem" role="alert">
          {problem || form.refusal}
        </p>
        {!problem && (
          <p class="quiet">
            {people.length
              ? `${people.length > 1 ? "People play" : "You play"} ${listed(people)}${seated(form).length > people.length ? ", and bots play the rest" : ""}.`
              : "No seat has a person, so you will only watch."}
          </p>
        )}
      </footer>
    </form>
  );
}

export const Setup = () => (
  <>
    <header class="bar">
      <Brand />
      <h1>
        <span class="with">Board games whose expansions are plugins</span>
      </h1>
    </header>
    <main class="setup">
      {state.form && <NewGame form={state.form} />}
      <aside>
        <h2>Go on with a game</h2>
        <Saved />
        <LoadButton label="Load a save…" />
      </aside>
    </main>
  </>
);
