// Acting out of turn: at will, or by being asked at some moments.

import { cardsIn } from "../game/picks";
import { call } from "../service/api";
import { current, waitFor } from "../store";
import { Choice } from "../ui/Choice";
import { Tick } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { capital } from "../words";

/** The moments at which a person wants to be asked whether to interrupt. */
function Holds() {
  const { interruptions, view, lexicon, play } = current();
  const held = interruptions?.held ?? [];
  async function hold(moment: string, isOn: boolean): Promise<void> {
    held.splice(
      0,
      held.length,
      ...held.filter((other) => other !== moment),
      ...(isOn ? [moment] : []),
    );
    await waitFor(
      call("game.hold", { id: play.id, seat: view.viewer, moments: held }).then(() =>
        play.refresh("all"),
      ),
    );
  }
  return (
    <>
      {Object.entries(lexicon.rules.moments).map(([moment, words]) => (
        <Tick key={moment} isOn={held.includes(moment)} onTick={(isOn) => hold(moment, isOn)}>
          Ask me {words}
        </Tick>
      ))}
      <p>You are asked whatever cards you have, so the wait tells the others nothing.</p>
    </>
  );
}

export const holdReady = (anchor: Element) =>
  openNote(anchor, "Hold ready", () => <Holds />, { scene: current() });

export function Interruptions() {
  const { interruptions, view, status, play } = current();
  if (!interruptions) return null;
  const { actions, since, held } = interruptions;
  const asked = { id: status.id, revision: status.revision, seat: view.viewer, since };
  const send = (action: string, title: string) =>
    play.change(`Your interruption, “${title}”,`, () =>
      call("game.interrupt", { ...asked, action }),
    );
  return (
    <>
      {actions.map(({ text, title, hint, warnings }) => {
        const label = title.startsWith("Interrupt") ? title : `Interrupt: ${title}`;
        return (
          <Choice
            key={text}
            name={`interrupt:${text}`}
            label={label}
            warning={warnings.length ? `${capital(warnings.join("; "))}.` : ""}
            onChoose={() => send(text, title)}
          >
            {label}
            {hint && <small> {hint}</small>}
          </Choice>
        );
      })}
      {!held.length && !view.over && cardsIn(view, "hand").length > 0 && (
        <Button class="link" onPress={holdReady}>
          Hold a card ready…
        </Button>
      )}
    </>
  );
}
