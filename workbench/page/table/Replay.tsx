// The controls of a replay, and the playtest notes.

import { useState } from "preact/hooks";
import type { Note, Status } from "protocol";
import { call, deliver, site } from "../service/api";
import { messageOf } from "../service/problems";
import { current, keptByTab, state, update } from "../store";
import { Choice } from "../ui/Choice";
import { classes, useAnswer } from "../ui/controls";
import { Button, closeNote, openNote } from "../ui/Note";
import { joined, spaced } from "../words";

/** Why Undo and Replay stop at the status's `earliest`. */
export const limitOf = ({ earliest }: Status) =>
  earliest > 0
    ? `Undo and Replay go back only to action ${earliest}, since the game was played under other rules until then. The log and the notes are all kept.`
    : "";

function Remark({ note }: { note: Note }) {
  const { by, at, round, after, text, undone } = note;
  const { lexicon, status, play } = current();
  const unpin = async () => {
    await deliver("Deleting the note", () => call("game.unpin", { id: status.id, note }));
    update({ heard: state.heard + 1 });
  };
  const when = joined([`Round ${round}, action ${at}`, undone && "since undone"], ", ");
  return (
    <li class={classes(at === play.at && "here")}>
      {at < status.earliest ? (
        <span class="quiet">{joined([when, after && `after “${after}”`], ", ")}</span>
      ) : (
        <Button class="link" onPress={() => play.replay(at)}>
          {when}
        </Button>
      )}{" "}
      <b>{status.seats.includes(by) ? lexicon.seat(by) : spaced(by)}: </b>
      {text}{" "}
      <Choice class="link" label="Delete" warning={`“${text}” will be lost.`} onChoose={unpin} />
    </li>
  );
}

function Remarks() {
  const { status, view, play, guest } = current();
  const [isWanted, setWanted] = useState(false);
  const all = useAnswer(() => call("game.notes", { id: status.id }), state.heard) ?? [];
  // People who share a screen could read of each other's hands. Anyone may have pinned a note
  // behind the curtain, so those wait too.
  const isPrivate = play.secrets.hasSeveral(status) && !status.over;
  // A host who invites friends may be playing too, and so reads theirs only by choice.
  const isSealed = status.invited && !guest && !status.over && !isWanted;
  const shown = all.filter(({ by }) =>
    isSealed ? !status.seats.includes(by) : !isPrivate || by === view.viewer,
  );
  const more = all.length - shown.length;
  return (
    <ul class="remarks" aria-label="Playtest notes">
      {shown.map((note) => (
        <Remark key={JSON.stringify(note)} note={note} />
      ))}
      {more > 0 && !isSealed && <li class="quiet">{more} more when the game is over.</li>}
      {more > 0 && isSealed && (
        <li>
          <Choice
            class="link"
            label={`Show ${more} more, which may tell of a hand`}
            onChoose={() => setWanted(true)}
          />
        </li>
      )}
    </ul>
  );
}

export function Replay({ at }: { at: number }) {
  const { status, play, line } = current();
  return (
    <div class="replay">
      <div class="prompt" tabIndex={-1} data-rest>
        <p>
          Replay: action {at} of {status.history}
        </p>
        <Button onPress={() => play.replay(at - 1)}>Back</Button>
        <input
          type="range"
          aria-label="Actions played"
          min={status.earliest}
          max={status.history}
          value={play.at ?? at}
          onInput={({ currentTarget }) => play.replay(currentTarget.valueAsNumber)}
        />
        <Button onPress={() => play.replay(line === null ? at + 1 : at, "next")}>Forward</Button>
        <Button class="primary" onPress={() => play.replay(null)}>
          Return to the game
        </Button>
      </div>
      <p class="limit">{limitOf(status)}</p>
      <Remarks />
    </div>
  );
}

function RemarkForm() {
  const { status, view, at } = current();
  const draft = `note ${status.id} ${view.viewer}`; // each person's is kept until it has been pinned
  const [progress, setProgress] = useState("");
  const isWaiting = progress.endsWith("…");

  async function onSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const note = {
      id: status.id,
      seat: view.viewer,
      at: at ?? status.history,
      text: keptByTab[draft] ?? "",
    };
    setProgress("Waiting for the server…");
    try {
      if (note.text.trim()) await deliver("Your note", () => call("game.note", note));
    } catch (error) {
      const words = `The note was not pinned, and its text is kept under Note: ${messageOf(error)}`;
      return form.isConnected ? setProgress(words) : update({ trouble: words });
    }
    if (keptByTab[draft] === note.text) delete keptByTab[draft];
    if (form.isConnected) closeNote();
    update({ heard: state.heard + 1 });
  }

  const onInput = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }) => {
    keptByTab[draft] = currentTarget.value;
  };
  return (
    <form class="remark" onSubmit={onSubmit}>
      <p class="quiet">
        It is pinned to this move.{" "}
        {site ? "It shows in Replay, and is kept in the save." : "The host reads it in Replay."}
      </p>
      <p role="alert">{progress}</p>
      <textarea
        rows={4}
        maxLength={1000}
        required
        readOnly={isWaiting}
        aria-label="Your note"
        defaultValue={keptByTab[draft]}
        onInput={onInput}
      />
      <button type="submit" class="primary" disabled={isWaiting}>
        Pin the note
      </button>
    </form>
  );
}

export const writeRemark = (anchor: Element) =>
  openNote(
    anchor,
    "A playtest note",
    () => (
      <>
        <RemarkForm />
        {current().at === null && <Remarks />}
      </>
    ),
    { scene: current() },
  );
