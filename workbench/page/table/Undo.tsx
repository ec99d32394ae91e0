// Undo and Redo, and asking the others for an undo.

import type { Proposal } from "protocol";
import type { Scene } from "../game/scene";
import { peopleAt } from "../game/secrets";
import { call } from "../service/api";
import { current, state, update, waitFor } from "../store";
import { Choice, confirm } from "../ui/Choice";
import { listed } from "../words";

export const mayUndo = ({ status, guest }: Scene) =>
  status.history > 0 &&
  (guest ? guest.seat !== null : !status.invited && peopleAt(status).length > 0);

/** Say what would go back, to before a `line` of the log or else the last move, and ask first. */
export async function undo(anchor: Element, line?: number): Promise<void> {
  const { play, lexicon, guest, status } = current();
  const { id, revision } = status;
  const { actions, seat, others, lines } = await waitFor(call("game.preview_undo", { id, line }));
  const [who, rest] = [lexicon.seat(seat), listed(others.map(lexicon.seat))];
  const words = (
    <>
      <p>This goes back to {who}’s decision, and takes back:</p>
      <ul>
        {lines.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
      {status.over && <p>The game will no longer be over.</p>}
      {rest && (
        <p>
          Since then, someone else has acted or something hidden has been seen. Ask {rest} first.
        </p>
      )}
    </>
  );
  const take = () => {
    play.at = null;
    update({ unread: Infinity, undone: lines });
    // With no count, it also takes back whatever the bots have done while this note was open.
    const asked = { id, revision, actions: line === undefined ? null : actions };
    return play.change("The undo", () => call("game.undo", asked));
  };
  confirm(
    anchor,
    "Undo",
    words,
    rest ? (guest ? `Ask ${rest}` : "Everyone agrees: undo") : "Take it back",
    take,
  );
}

function Request({ seat, waiting, lines }: Proposal) {
  const { lexicon, status, guest, play } = current();
  const answer = (agree: boolean, label: string) => {
    const send = () => call("game.consent", { id: status.id, revision: status.revision, agree });
    return (
      <Choice
        name={`consent:${agree}`}
        label={label}
        onChoose={() => play.change("Your answer", send)}
      />
    );
  };
  const isAsked = waiting.includes(guest?.seat ?? "");
  return (
    <div class="notice request" role="alert">
      <p>
        <b>{lexicon.seat(seat)} asks to take back:</b> {lines.join(" ")}{" "}
        <span class="quiet">Waiting for {listed(waiting.map(lexicon.seat))}.</span>
      </p>
      {(isAsked || !guest) && answer(true, guest ? "Agree" : "Agree for everyone")}
      {isAsked
        ? answer(false, "Refuse")
        : (!guest || guest.seat === seat) && answer(false, "Drop the request")}
    </div>
  );
}

/** A request to undo, how the last one ended, or what has just been undone. */
export function UndoNotice() {
  const { status, guest, play } = current();
  const { id, revision, proposal, outcome } = status;
  if (proposal) return <Request {...proposal} />;
  if (outcome)
    return (
      <p class="notice" role="alert">
        {outcome}
      </p>
    );
  if (!status.redo.includes(guest?.seat ?? null) || guest?.seat === null) return null;
  const redo = () => {
    update({ undone: [] });
    return play.change("The redo", () => call("game.redo", { id, revision }));
  };
  return (
    <div class="notice" role="alert" key={revision}>
      <p>
        <b>Taken back:</b> {state.undone.join(" ") || "an earlier move."}
      </p>
      <Choice label="Redo" onChoose={redo} />
    </div>
  );
}
