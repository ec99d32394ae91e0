// The table's parts, and where each goes. On a narrow screen, the hand, seats and log are drawers.

import { current, kept, state, update } from "../store";
import { Button } from "../ui/Note";
import { Board } from "./Board";
import { Log } from "./Log";
import { Prompt } from "./Prompt";
import { limitOf, Replay } from "./Replay";
import { Seats, Strip } from "./Seats";
import { Toolbar } from "./Toolbar";
import { Tray } from "./Tray";
import { UndoNotice } from "./Undo";

const DRAWERS = { tray: "Cards", seats: "Seats", log: "Log" };

/** Changed rules, and pictures that cannot be shown. Once dismissed, only a later change brings it back. */
function Changes() {
  const { status, guest, lexicon } = current();
  const changes = status.changes.length ? [...status.changes, limitOf(status)] : [];
  const words = [...changes, ...lexicon.art.problems.map((problem) => `${problem}.`)].join(" ");
  const key = `changes ${status.id} ${guest?.seat ?? ""}`;
  const news = JSON.stringify([status.changed_at, status.changes, ...lexicon.art.problems]);
  const dismiss = () => {
    kept[key] = news;
    update();
  };
  return (
    words &&
    kept[key] !== news && (
      <div class="notice changes" role="alert">
        <p>{words}</p>
        <Button onPress={dismiss}>Got it</Button>
      </div>
    )
  );
}

export function Table() {
  const { status, at } = current();
  if (state.isCovered) return <div class="table" aria-busy="true" />;
  return (
    <div
      class="table"
      data-game={status.id}
      data-revision={status.revision}
      data-drawer={state.drawer}
      aria-busy={state.waits > 0 || state.goesOn}
    >
      <div class="top">
        <Toolbar />
        <Changes />
        <UndoNotice />
      </div>
      <main>
        <Strip />
        <Board />
        {at === null ? <Prompt /> : <Replay at={at} />}
        <Tray />
      </main>
      <aside aria-label="Seats and log">
        <Seats />
        <Log />
      </aside>
      <nav class="tabs">
        {Object.entries(DRAWERS).map(([name, title]) => (
          <Button
            key={name}
            data-key={`drawer:${name}`}
            aria-expanded={state.drawer === name}
            onPress={() => update({ drawer: state.drawer === name ? "" : name })}
          >
            {title}
          </Button>
        ))}
      </nav>
    </div>
  );
}
