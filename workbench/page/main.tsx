// Showing what the address asks for.

import { render } from "preact";
import { gameId, keepHostToken, linkToken } from "./address";
import { Play } from "./game/play";
import { call, patiently, start } from "./service/api";
import { isKind, messageOf, Problem } from "./service/problems";
import { check } from "./setup/form";
import { Setup } from "./setup/Setup";
import { drawWith, isNarrow, reset, state, update } from "./store";
import { Table } from "./table/Table";
import { keyPressed } from "./ui/keyboard";
import { NoteBox } from "./ui/Note";

export { call }; // for the browser's console, and for tests

function Page() {
  if (state.closed) {
    return (
      <p class="closed" role="alert">
        {state.closed}
      </p>
    );
  }
  if (state.loading === null) return state.scene ? <Table /> : state.form && <Setup />;
  return (
    <div class="loading" role="status">
      <img src="meeple.svg" alt="" />
      <p id="stage">{state.loading < 1 ? "Fetching the game…" : "Setting up the table…"}</p>
      <progress max={1} value={state.loading} aria-labelledby="stage" />
    </div>
  );
}

const App = () => (
  <>
    <Page />
    <NoteBox />
    <div id="trouble" role="alert">
      {state.trouble && <span>{state.trouble}</span>}
      {state.trouble && (
        <button type="button" onClick={() => update({ trouble: "" })}>
          Dismiss
        </button>
      )}
    </div>
  </>
);

const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
drawWith(() => {
  const focused = document.activeElement;
  render(<App />, root);
  // The keyboard goes to a place from which Enter does nothing, and not to the top of the page.
  if (!focused?.isConnected && document.activeElement === document.body) {
    root.querySelector<HTMLElement>("[data-rest]")?.focus({ preventScroll: true });
  }
});

async function show(signal: AbortSignal): Promise<void> {
  if (linkToken() !== undefined) {
    const holder = await patiently(() => call("link.holder", {}), signal);
    if (signal.aborted) return;
    if (holder.id) return Play.open(holder.id, holder, signal);
    keepHostToken();
  }
  try {
    if (gameId()) return await Play.open(gameId(), null, signal);
  } catch (error) {
    if (signal.aborted || isKind(error, "bad-token")) throw error;
    update({ trouble: messageOf(error) });
  }
  document.title = "meeplug";
  addEventListener("focus", () => check(), { signal }); // as after an editor
  await check(signal);
}

let leaving = new AbortController();

async function route(): Promise<void> {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  reset();
  await show(signal).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    if (!signal.aborted) update({ closed: error.message });
  });
}

addEventListener("unhandledrejection", (event) => {
  update({ trouble: messageOf(event.reason) });
  if (event.reason instanceof Problem) event.preventDefault(); // only a bug is for the console
});
addEventListener("keydown", keyPressed);
isNarrow.addEventListener("change", () => update());

const warning = await start();
addEventListener("hashchange", route);
await route();
if (warning) update({ trouble: warning });
