// Choosing expansions, packs and single cards, and seeing what each changes.

import type { ComponentChildren } from "preact";
import type { Description, Entry, Plugin } from "protocol";
import { call, download, site } from "../service/api";
import { messageOf } from "../service/problems";
import { type Form, waitFor } from "../store";
import { PluginRules } from "../table/Rules";
import { classes, FileButton, Tick } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { groups, joined, listed, spaced } from "../words";
import { add, check } from "./form";
import type { Selection } from "./selection";

const ONLY_A_COPY = "This is the file as it was when added. If you have edited it, add it again.";
const NO_PICTURES = "Its pictures are left out. They are shown with meeplug serve --with FILE.zip.";

export function PluginCard(props: {
  plugin: Pick<Plugin, "id" | "title" | "description">;
  type: "radio" | "checkbox";
  isOn: boolean;
  onTick: (isOn: boolean) => void;
  children?: ComponentChildren;
}) {
  const { id, title, description } = props.plugin;
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    props.onTick(currentTarget.checked);
    return check();
  };
  return (
    <div class="plugin">
      <label>
        <input
          type={props.type}
          name={props.type}
          checked={props.isOn}
          data-key={`plugin:${id}`}
          onChange={onChange}
        />
        <span>
          <b>{title}</b>
          <small>{description}</small>
        </span>
      </label>
      {props.children}
    </div>
  );
}

function Differences({
  id,
  without,
  within,
}: {
  id: string;
  without?: Description;
  within: Description;
}) {
  const keyed = (rules?: Description) =>
    new Map(rules?.content.map((entry) => [`${entry.kind} ${entry.id}`, entry]));
  const [before, after] = [keyed(without), keyed(within)];
  const gist = (entry?: Entry) =>
    JSON.stringify([entry?.description, entry?.values, entry?.copies]);
  const parts = {
    Adds: [...after].filter(([key, { plugin }]) => (without ? !before.has(key) : plugin === id)),
    Changes: [...after].filter(([key, entry]) =>
      without ? before.has(key) && gist(before.get(key)) !== gist(entry) : entry.changed_by === id,
    ),
    Removes: [...before].filter(([key]) => !after.has(key)),
  };
  const plugin = within.plugins.find((each) => each.id === id);
  return (
    <>
      {plugin && (
        <section class="rules">
          <PluginRules {...plugin} />
        </section>
      )}
      {Object.entries(parts).flatMap(([verb, entries]) =>
        groups(
          entries.map(([, entry]) => entry),
          ({ kind }) => kind,
        ).map((some) => (
          <details key={verb + some[0].kind}>
            <summary>
              {verb}: {spaced(some[0].kind).toLowerCase()} ({some.length} different)
            </summary>
            {some.map(({ id, title, description }) => (
              <p key={id}>
                <b>{title}</b> {description}
              </p>
            ))}
          </details>
        )),
      )}
    </>
  );
}

/** Load the rules with an expansion and without it, and tell the difference, or the clash. */
async function showChanges(anchor: Element, selection: Selection, { id, title, requires }: Plugin) {
  const others = selection.ticked.filter((other) => other !== id);
  const needed = requires.filter((other) => selection.expansions.some((each) => each.id === other));
  const rulesOf = (ids: string[]) =>
    call("rules.describe", selection.whole([...new Set([...others, ...needed, ...ids])]));
  // It may be needed by another that is ticked, and then only its own entries can be told.
  const [without, within] = await waitFor(
    Promise.all([rulesOf([]).catch(() => undefined), rulesOf([id]).catch(messageOf)]),
  );
  openNote(anchor, title, () =>
    typeof within === "string" ? (
      <p class="problem">It clashes with your selection: {within}</p>
    ) : (
      <Differences {...{ id, without, within }} />
    ),
  );
}

function Expansion({ plugin, selection }: { plugin: Plugin; selection: Selection }) {
  const { id, requires } = plugin;
  const { plugins, game, ticked, chosen } = selection;
  const rivals = plugins.filter((other) => other.conflicts.includes(id)).map((other) => other.id);
  const conflicts = [...new Set([...plugin.conflicts, ...rivals])];
  const isOn = ticked.includes(id);
  const isMet = (other: string) => [game, ...ticked].includes(other);
  const titleOf = (other: string) =>
    plugins.find((each) => each.id === other)?.title || spaced(other);
  const term = (words: string, ids: string[], isUnmet: boolean) =>
    ids.length > 0 && (
      <small class={classes("term", isOn && isUnmet && "unmet")}>
        {words} {listed(ids.map(titleOf))}
      </small>
    );
  return (
    <PluginCard
      {...{ plugin, isOn }}
      type="checkbox"
      onTick={(isWanted) => Object.assign(chosen.ticks, { [id]: isWanted })}
    >
      {plugin.error && <small class="term unmet">It cannot be loaded now.</small>}
      {term("Requires", requires, !requires.every(isMet))}
      {term("Conflicts with", conflicts, conflicts.some(isMet))}
      <Button class="link" onPress={(anchor) => showChanges(anchor, selection, plugin)}>
        What {plugin.title} changes
      </Button>
    </PluginCard>
  );
}

function Packs({ selection: { chosen } }: { selection: Selection }) {
  const kinds = site ? ".toml or .csv" : ".toml, .csv or .xlsx"; // a site has no openpyxl
  const remove = (name: string) => {
    chosen.packs = chosen.packs.filter((pack) => pack.name !== name);
    return check();
  };
  return (
    <div class="packs">
      {chosen.packs.map(({ name, file }) => (
        <p key={name}>
          <b>{name}</b>{" "}
          <Button class="link" label={`Remove ${name}`} onPress={() => remove(name)}>
            Remove
          </Button>
          {!file && <small>{ONLY_A_COPY}</small>}
          {/\.zip$/i.test(file?.name ?? "") && <small>{NO_PICTURES}</small>}
        </p>
      ))}
      <FileButton
        label="Add a data pack…"
        accept={`.toml,.txt,.csv,.tsv,.zip${site ? "" : ",.xlsx"}`}
        use={add}
      />
      <small>A {kinds} file of up to 2 MB, or a .zip of up to 6 MB</small>
    </div>
  );
}

function Cards({ selection, rules }: { selection: Selection; rules: Description }) {
  const { chosen } = selection;
  const cards = rules.content.filter(
    ({ kind, copies }) => copies > 0 && rules.card_kinds.includes(kind),
  );
  const left = cards
    .filter(({ kind, id }) => selection.isUnticked(kind, id))
    .map(({ title }) => title);
  const tick = ({ kind, id }: Entry, isOn: boolean) => {
    const others = (chosen.unticked ?? []).filter((card) => card[0] !== kind || card[1] !== id);
    chosen.unticked = isOn ? others : [...others, [kind, id]];
    return check();
  };
  return (
    <details class="cards">
      <summary>{left.length ? `Left out: ${listed(left)}` : "Leave out single cards"}</summary>
      {groups(cards, ({ kind, owner }) => `${kind} ${owner}`).map((some) => (
        <details key={`${some[0].kind} ${some[0].owner}`}>
          <summary>{joined([some[0].owner, some[0].kind].map((id) => id && spaced(id)))}</summary>
          {some.map((card) => (
            <Tick
              key={card.id}
              isOn={!selection.isUnticked(card.kind, card.id)}
              onTick={(isOn) => tick(card, isOn)}
            >
              <span>
                <b>{card.title}</b> {card.description}
              </span>
            </Tick>
          ))}
        </details>
      ))}
    </details>
  );
}

export function Expansions({ selection, form }: { selection: Selection; form: Form }) {
  const { chosen, given, plugins } = selection;
  const rules = form.lexicon?.rules;
  const packs = rules?.plugins.filter(({ id }) => !plugins.some((each) => each.id === id));
  const keep = async () =>
    download("setup.toml", await waitFor(call("pack.write", selection.request(rules))));
  return (
    <fieldset>
      <legend>Expansions and data packs</legend>
      <div class="plugins">
        {selection.expansions.map((plugin) => (
          <Expansion key={plugin.id} {...{ plugin, selection }} />
        ))}
        {given.packs.map(({ name }) => {
          const { title = name, description = "" } =
            packs?.find(({ id }) => name.toLowerCase().startsWith(`${id}.`)) ?? {};
          return (
            <PluginCard
              key={name}
              plugin={{ id: name, title, description: description || "A data pack." }}
              type="checkbox"
              isOn={chosen.ticks[name] !== false}
              onTick={(isOn) => Object.assign(chosen.ticks, { [name]: isOn })}
            />
          );
        })}
        <Packs selection={selection} />
      </div>
      {plugins
        .filter(({ error, offered }) => error && !offered)
        .map(({ id, error }) => (
          <p key={id} class="quiet">
            Not available: {error}
          </p>
        ))}
      {rules && <Cards {...{ selection, rules }} />}
      <p>
        <Button class="link" disabled={form.problem !== ""} onPress={keep}>
          Keep this setup as a pack
        </Button>
      </p>
    </fieldset>
  );
}
