// The buttons that take actions.

import type { Action } from "protocol";
import type { Scene } from "../game/scene";
import { current } from "../store";
import { Choice } from "../ui/Choice";
import { capital } from "../words";
import { Picture } from "./Icon";

/** An option of a general prompt is named by what it is, in the prompt's words if that lists it. */
function titleOf({ title, fields }: Action, { asked }: Scene): string {
  const listed = asked?.text.match(`\\b${fields.number}: (.+?)(?= \\d+: |$)`);
  return listed?.[1] ?? title.replace(/^Choose (card|number|seat) /, "Choose ");
}

interface Props {
  action: Action;
  /** The moment that it is for; by default, the one on the screen. */
  scene?: Scene;
  /** Its warnings are in view already, so it need not ask again. */
  isWarned?: boolean;
  words?: string;
}

export function MoveButton({ action, scene = current(), isWarned, words }: Props) {
  const { card, turn } = action.fields;
  const title = titleOf(action, scene);
  const label = card && turn && title.endsWith(` ${turn}`) ? `${title}°` : title;
  const warning =
    isWarned || !action.warnings.length ? "" : `${capital(action.warnings.join("; "))}.`;
  return (
    <Choice
      key={scene.status.revision}
      name={`action:${action.text}`}
      {...{ label, warning }}
      onChoose={() => scene.play.act(scene, action)}
    >
      {card && turn && <Picture entry={scene.lexicon.card(card)} turn={Number(turn)} />}
      {words ?? label}
      {!words && action.hint && <small> {action.hint}</small>}
    </Choice>
  );
}
