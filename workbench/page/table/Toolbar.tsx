// The bar above the table. On a narrow screen, most of it is behind Menu.

import { NEW_GAME } from "../address";
import { wishAlerts } from "../game/alerts";
import { PACES, type Pace } from "../game/play";
import { site } from "../service/api";
import { LoadButton, offerSave } from "../setup/Saved";
import { current, kept, state, update } from "../store";
import { Brand, Select, Tick } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { holdReady } from "./Interruptions";
import { invite } from "./Invitation";
import { writeRemark } from "./Replay";
import { Help, Rules } from "./Rules";
import { mayUndo, undo } from "./Undo";

export function Toolbar() {
  const scene = current();
  const { lexicon, status, guest, play, at, interruptions } = scene;
  const [game, ...others] = lexicon.rules.plugins.map(({ title }) => title);
  const isOpen = state.drawer === "menu";
  const tool = (label: string, use: (anchor: Element) => unknown) => {
    const onPress = (anchor: Element) => {
      if (isOpen) update({ drawer: "" });
      return use(anchor);
    };
    return <Button onPress={onPress}>{label}</Button>;
  };
  const paces = Object.keys(PACES).map((name): [string, string] => [name, name]);
  return (
    <header class="bar">
      <Brand href={guest ? undefined : NEW_GAME} />
      <h1>
        {game}
        <span class="with">{others.map((title) => ` + ${title}`)}</span>
      </h1>
      {guest && (
        <span class="you">{guest.seat ? `You are ${lexicon.seat(guest.seat)}` : "Watching"}</span>
      )}
      {play.secrets.isLifted(status) && tool("Hide hand", () => play.dropCurtain())}
      {tool("Rules", (anchor) =>
        openNote(anchor, "How to play", () => <Rules lexicon={lexicon} />),
      )}
      {(guest ? guest.seat : !status.invited) && (
        <Button disabled={!mayUndo(scene) || at !== null} onPress={(anchor) => undo(anchor)}>
          Undo
        </Button>
      )}
      <Button
        class="more"
        aria-expanded={isOpen}
        onPress={() => update({ drawer: isOpen ? "" : "menu" })}
      >
        Menu
      </Button>
      <div class="tools">
        <span>
          Pace{" "}
          <Select
            label="Pace"
            options={paces}
            value={play.pace}
            onPick={(pace) => play.setPace(pace as Pace)}
          />
        </span>
        {guest?.seat && (
          <Tick isOn={Boolean(kept.alerts)} onTick={wishAlerts}>
            Alert me
          </Tick>
        )}
        {tool("Replay", () => play.replay(at === null ? 0 : null))}
        {interruptions && tool("Hold ready", holdReady)}
        {tool("Note", writeRemark)}
        {!guest && !site && tool("Invite", invite)}
        {!guest && tool("Save", (anchor) => offerSave(anchor, play.id))}
        {!guest && <LoadButton label="Load" />}
        {!guest && (
          <a class="button" href={NEW_GAME}>
            New game
          </a>
        )}
        {tool("Help", (anchor) => openNote(anchor, "At the table", () => <Help />))}
      </div>
    </header>
  );
}
