// Hearing of others' moves, through any break in the connection.

import type { Status } from "protocol";
import { call, patiently } from "../service/api";
import { isKind, pause } from "../service/problems";
import { stream } from "../service/server";

/** Hand each status to `heard` until `signal` aborts. It fails if the link or the game is gone.
 *
 * A browser keeps only six connections to a server, so only the page that was last opened or used
 * holds one for a stream. The others ask at intervals, as does one whose stream a proxy holds back.
 */
export async function follow(
  id: string,
  signal: AbortSignal,
  heard: (status: Status) => void,
  lost: (error: unknown) => void,
): Promise<void> {
  const others = new BroadcastChannel("stream");
  let streaming: AbortController | null = null;
  let [isChosen, isFlowing] = [false, false];

  function choose(isHere: boolean): void {
    isChosen = isHere;
    if (isHere) others.postMessage("taken");
    else streaming?.abort();
  }

  async function listen(): Promise<void> {
    streaming = new AbortController();
    const flowed = (status: Status) => {
      isFlowing = true;
      heard(status);
    };
    // Asking will meet whatever ended the stream, and tell of it.
    await stream(id, AbortSignal.any([signal, streaming.signal]), flowed).catch(() => null);
    [streaming, isFlowing] = [null, false];
  }

  others.addEventListener("message", () => choose(false), { signal });
  addEventListener("focus", () => choose(true), { signal });
  choose(!document.hidden);
  while (!signal.aborted) {
    try {
      if (!isFlowing) heard(await patiently(() => call("game.status", { id }), signal));
      if (isChosen && !streaming) listen();
    } catch (error) {
      if (isKind(error, "bad-token", "unknown-id", "not-allowed")) throw error;
      if (!signal.aborted) lost(error);
    }
    await pause(document.hidden ? 5000 : 1000);
  }
}
