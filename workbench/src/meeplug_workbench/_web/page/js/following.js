// Hearing of others' moves.

import { call, patiently, pause, statuses } from "./api.js";

const [WHILE_SHOWN, WHILE_HIDDEN] = [1000, 15_000];
const FINAL = ["bad-token", "unknown-id", "not-allowed"];

/** Hand each status to `heard`, through any break in the connection, until `signal` aborts.
 *
 * A browser keeps only six connections to a server. So only the page that was last opened or used
 * holds one for a stream, and tells the others, which ask at intervals.
 */
export async function follow(id, signal, heard, lost) {
  const others = new BroadcastChannel("stream");
  let streams, round;
  const attend = (isHere) => {
    if (isHere) others.postMessage("taken");
    if (!(streams && isHere)) round?.abort();
    streams = isHere;
  };
  others.addEventListener("message", () => attend(false), { signal });
  document.addEventListener("visibilitychange", () => attend(!document.hidden), { signal });
  addEventListener("focus", () => attend(true), { signal });
  attend(!document.hidden);
  while (!signal.aborted) {
    round = new AbortController();
    const until = AbortSignal.any([signal, round.signal]);
    const ended = new Promise((done) => (until.onabort = done));
    try {
      heard(await patiently(() => call("game.status", { id }), signal));
      if (streams) for await (const status of statuses(id, until)) heard(status);
      else await Promise.race([pause(document.hidden ? WHILE_HIDDEN : WHILE_SHOWN), ended]);
    } catch (error) {
      if (until.aborted) continue;
      if (FINAL.includes(error.kind)) throw error;
      if (error.kind !== "unreachable") lost(error);
      await pause(error.kind === "unreachable" ? 500 : 3000);
    } finally {
      round.abort();
    }
  }
}
