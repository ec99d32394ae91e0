// What is asked, what the seat has to pay with, and what it can choose.

import { useState } from "preact/hooks";
import type { Action } from "protocol";
import { NEW_GAME } from "../address";
import { keyOf, type Pick } from "../game/picks";
import { gaugesOn, type Scene } from "../game/scene";
import { current, isNarrow, keptByTab, state, update } from "../store";
import { Choice } from "../ui/Choice";
import { classes, Select } from "../ui/controls";
import { Button } from "../ui/Note";
import { listed, spaced } from "../words";
import { Counters, tags } from "./Gauges";
import { Icon } from "./Icon";
import { Interruptions } from "./Interruptions";
import { MoveButton } from "./Moves";
import { Pickable } from "./Pieces";
import { Offered } from "./Tray";
import { Named, Wording } from "./Words";

const MOST_BUTTONS = 8;

/** The log's last word has the game's own verdict and figures, if it gives any. */
function Ending() {
  const { lexicon, view, log, guest } = current();
  const told = log.findLast(({ event }) => event === "game_ended")?.text ?? `${view.ending}.`;
  const names = listed(view.winners.map(lexicon.seat));
  const team = Object.entries(view.teams ?? {}).find(
    ([, seats]) => seats.toSorted().join() === view.winners.toSorted().join(),
  );
  const verdict = names
    ? `${names}${team ? ` (${spaced(team[0])})` : ""} win${view.winners.length > 1 ? "" : "s"}. `
    : "Nobody wins. ";
  const hasVerdict = told.includes(`${names} win`) || /\b(win|loses?)\b/.test(told);
  return (
    <>
      {view.winners.map((seat) => (
        <Icon key={seat} seat={seat} />
      ))}
      <p class="ending">
        <b>
          {!hasVerdict && verdict}
          {told}
        </b>
      </p>
      <Means />
      {!guest && (
        <a class="button primary" href={NEW_GAME}>
          New game
        </a>
      )}
    </>
  );
}

/** The last thing that happened, while others act or a long story is told. */
function News() {
  const scene = current();
  const { lexicon, view, log, status, line, play } = scene;
  const last = log.findLast(({ heading }) => !heading);
  const turn = line === null && view.decision && `${lexicon.seat(view.decision.seat)} is to act.`;
  const hint = status.invited && !scene.guest && " To play, open your link under Invite.";
  const step = play.pace === "Paused" && play.nextStep(scene);
  return (
    <>
      {last?.seat && <Icon seat={last.seat} />}
      <p>
        {last?.text} <span class="advice">{status.trouble || [turn, hint]}</span>
      </p>
      {step && (
        <Button class="target" data-key="step" onPress={step}>
          {turn ? "Next move" : "Go on"}
        </Button>
      )}
      {line !== null && (
        <Button data-key="skip" onPress={() => play.refresh("all")}>
          Skip
        </Button>
      )}
    </>
  );
}

function Curtain({ seat }: { seat: string }) {
  const { lexicon, play, status } = current();
  const name = lexicon.seat(seat);
  const playAlone = () => {
    keptByTab[`alone ${status.id}`] = "yes";
    return play.refresh("all");
  };
  return (
    <div class="curtain" key={status.revision}>
      <Icon seat={seat} />
      <p>Pass the screen to {name}. Everyone else, look away.</p>
      <Choice
        class="primary"
        label={`I am ${name}: show my hand`}
        onChoose={() => play.liftCurtain(status)}
      />
      <Choice
        class="link"
        label="I play every seat"
        warning="Each hand will then be shown without asking, in this tab."
        onChoose={playAlone}
      />
    </div>
  );
}

/** A long run of numbers, as for a bid, is one list to pick from. */
function Numbers({ actions }: { actions: Action[] }) {
  const [text, setText] = useState("");
  const action = actions.find((each) => each.text === text) ?? (actions[0] as Action);
  const options = actions.map((each): [string, string] => [each.text, each.fields.number ?? ""]);
  return (
    <>
      <Select label="Number" name="number" options={options} value={action.text} onPick={setText} />
      <MoveButton action={action} />
    </>
  );
}

/** On a small screen, all that can be picked next is here too, since the map may not show it. */
function NextPick({ pick }: { pick: Pick }) {
  const { lexicon, moves } = current();
  if (pick.sort !== "area") return pick.sort !== "seat" && <Offered pick={pick} />;
  return (
    <Pickable class="place" pick={pick}>
      {lexicon.area(pick.id)}
      <span class="hint">{moves.after([...state.picks, pick])[0]?.price}</span>
    </Pickable>
  );
}

/** How to go on, in words. */
function Advice() {
  const { lexicon, moves } = current();
  const [first] = state.picks;
  const kinds = new Set(
    moves.next([]).map(({ sort }) => (sort === "figure" || sort === "token" ? "piece" : sort)),
  );
  kinds.delete("seat");
  const words = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds);
  if (!first) return words && `Pick a highlighted ${words}.`;
  const entry =
    first.sort === "card" ? lexicon.card(first.id) : lexicon.entry(first.id, first.sort);
  const next = moves.after(state.picks).length
    ? "pick a highlighted area."
    : "it has nowhere to go. Pick an area to see why.";
  return (
    <>
      {entry.title}: {next}{" "}
      {first.sort === "card" && isNarrow.matches && (
        <i>
          <Wording text={entry.description} />
        </i>
      )}
    </>
  );
}

function Question() {
  const { lexicon, view, moves, asked, status } = current();
  const seat = view.decision?.seat ?? "";
  const numbers = moves.buttons.filter(({ text }) => /^choose number \d+$/.test(text));
  const isList = numbers.length > MOST_BUTTONS;
  return (
    <>
      <Icon seat={seat} />
      <p>
        <b>{lexicon.seat(seat)}: </b>
        {asked && <Named text={asked.text} cause={asked.cause} />}{" "}
        <span class="advice">
          <Advice />
        </span>
      </p>
      {isNarrow.matches && (
        <div class="picks">
          {moves.next(state.picks).map((pick) => (
            <NextPick key={`${keyOf(pick)} ${pick.pile}`} pick={pick} />
          ))}
        </div>
      )}
      <Means />
      <div class="choices" key={status.revision}>
        {state.picks.length > moves.forced.length && (
          <Button onPress={() => update({ picks: moves.forced })}>Cancel</Button>
        )}
        {isList && <Numbers actions={numbers} />}
        {moves.buttons
          .filter((action) => !(isList && numbers.includes(action)))
          .map((action) => (
            <MoveButton key={action.text} action={action} />
          ))}
      </div>
    </>
  );
}

/** The viewer's numbers, which on a small screen are otherwise in a drawer. */
function Means() {
  const scene = current();
  const seat = scene.view.viewer;
  const own = scene.view.seats[seat ?? ""];
  const scales = gaugesOn(scene, { seat }).filter(({ most }) => most);
  return (
    own && (
      <div class="row means">
        <Counters seat={seat} of={own} />
        {isNarrow.matches && tags(scales)}
      </div>
    )
  );
}

function partOf({ view, moves, line, awaited }: Scene) {
  if (awaited) return <Curtain seat={awaited} />;
  if (line === null && view.over) return <Ending />;
  if (line === null && !view.decision) return <p>Nobody is to act.</p>;
  return moves.all.length ? <Question /> : <News />;
}

export function Prompt() {
  const scene = current();
  return (
    <div
      class={classes("prompt", (scene.moves.all.length > 0 || scene.view.over) && "yours")}
      role="status"
      tabIndex={-1}
      data-rest
    >
      {partOf(scene)}
      <Interruptions />
    </div>
  );
}
