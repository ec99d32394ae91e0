// The service, in a worker of this page.

import { fill, h, trouble } from "./dom.js";
import { Problem, problemOf } from "./problems.js";

// A frame on another site, as on itch.io, may be denied these.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name].length;
  } catch {
    Object.defineProperty(window, name, { value: { removeItem() {} } });
  }
}

const bar = h("progress", { max: 1, value: 0, "aria-labelledby": "stage" });
const stage = h("p", { id: "stage" }, "Fetching the game…");
const app = document.getElementById("app");
fill(
  app,
  h("div.loading", { role: "status" }, h("img", { src: "meeple.svg", alt: "" }), stage, bar),
);

const waiting = new Map();
let calls = 0;

function started() {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => reject(new Error(message ?? "a file is missing"));
    worker.onmessage = ({ data }) => {
      if (data.fetched < 1) bar.value = data.fetched;
      else if (data.fetched) {
        bar.removeAttribute("value");
        stage.textContent = "Setting up the table…";
      } else if (data.failed) reject(new Error(data.failed));
      else if (data.broken) reject(new Error(data.broken, { cause: "rules" }));
      else if (data.ready) resolve({ worker, ...data.ready });
      else waiting.get(data.id)(data);
    };
  });
}

const { worker, form, keeps } = await started().catch(({ message, cause }) => {
  const words =
    cause === "rules"
      ? `This site's rules cannot be loaded, so please tell its author: ${message}`
      : `The game cannot start (${message}). Load the page again, in a recent browser.`;
  fill(app, h("p.closed", { role: "alert" }, words));
  return new Promise(() => {});
});

const FORGETS = "This browser lets the page keep nothing, so press Save before you leave a game.";
const KEEPS =
  "Games are kept in this browser after every action, but a browser may clear them: Safari does " +
  "after 7 days without a visit. Press Save to keep one for good.";
if (!keeps) setTimeout(trouble, 500, FORGETS);

export const site = { form, keeping: keeps ? KEEPS : FORGETS };

/** Call a method, for its result or a `Problem`. */
export async function call(method, params = {}) {
  const id = ++calls;
  worker.postMessage({ jsonrpc: "2.0", id, method, params });
  const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  if (error) throw problemOf(error);
  return result;
}

/** Only a game with links is followed. */
export function statuses() {
  throw new Problem("A static site has no links.");
}
