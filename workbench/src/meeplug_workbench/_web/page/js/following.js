// Hearing of others' moves.

import { call, pause, statuses } from "./api.js";

const WHILE_HIDDEN = 15_000;
const FINAL = ["bad-token", "unknown-id", "not-allowed"];

/** Hand each status to `heard`, through any break in the connection, until `signal` aborts.
 *
 * A browser keeps only six connections to a server, so a hidden tab gives its own up, and asks.
 */
export async function follow(id, signal, heard, lost) {
  while (!signal.aborted) {
    const shown = new AbortController();
    const until = AbortSignal.any([signal, shown.signal]);
    document.addEventListener("visibilitychange", () => shown.abort(), { signal: until });
    try {
      if (document.hidden) {
        heard(await call("game.status", { id }));
        await Promise.race([pause(WHILE_HIDDEN), new Promise((done) => (until.onabort = done))]);
      } else for await (const status of statuses(id, until)) heard(status);
    } catch (error) {
      if (FINAL.includes(error.kind) && !signal.aborted) throw error;
      if (!until.aborted) {
        lost(error);
        await pause(error.kind === "unreachable" ? 500 : 3000);
      }
    }
    shown.abort();
  }
}
