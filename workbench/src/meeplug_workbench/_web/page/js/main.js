// The address says what is shown: `#ID` is a game, and anything else the set-up form.

import { Problem } from "./api.js";
import { trouble } from "./dom.js";
import { closeNote } from "./note.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";

let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const app = document.getElementById("app");
  const id = location.hash.slice(1);
  closeNote();
  trouble();
  try {
    if (id) return await showTable(app, id, signal);
  } catch (error) {
    trouble(error.message);
  }
  await showSetup(app, signal);
}

addEventListener("unhandledrejection", (event) => {
  trouble(event.reason.message);
  if (event.reason instanceof Problem) event.preventDefault(); // only a bug is for the console
});
addEventListener("hashchange", route);
route();
