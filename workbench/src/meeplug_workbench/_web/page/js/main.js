// Showing what the address asks for.

import { gameId, keepHostToken, linkToken } from "./address.js";
import { call, patiently, Problem } from "./api.js";
import { fill, h, trouble } from "./dom.js";
import { closeNote } from "./note.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";

const app = document.getElementById("app");
let leaving = new AbortController();

async function show(signal) {
  if (linkToken() !== null) {
    const holder = await patiently(() => call("link.holder"), signal);
    if (signal.aborted) return;
    if (holder.id) return showTable(app, holder.id, holder, signal);
    keepHostToken();
  }
  try {
    if (gameId()) return await showTable(app, gameId(), null, signal);
  } catch (error) {
    if (signal.aborted || error.kind === "bad-token") throw error;
    trouble(error.message);
  }
  await showSetup(app, signal);
}

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  closeNote();
  trouble();
  fill(app); // the last page may have had another seat's hand
  try {
    await show(signal);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!signal.aborted) fill(app, h("p.closed", { role: "alert" }, error.message));
  }
}

addEventListener("unhandledrejection", (event) => {
  trouble(event.reason.message);
  if (event.reason instanceof Problem) event.preventDefault(); // only a bug is for the console
});
addEventListener("hashchange", route);
route();
