// The service's operations, and the files that go to and from them.

import type { Methods } from "protocol";
import { state, update } from "../store";
import { isKind, Problem, pause } from "./problems";
import { post } from "./server";
import { FORGETS, type Site, startSite } from "./site";

const WAITING = "The server does not answer. Keep this page open: it goes on when the server does.";

/** What a static site has in a server's place. */
export let site: Site | null = null;

/** Get the service ready. It may have a warning for the player. */
export async function start(): Promise<string> {
  if (document.querySelector("meta[name=meeplug-site]")) site = await startSite();
  return site?.keeping === FORGETS ? FORGETS : "";
}

/** Call a method, for its result or a `Problem`. */
export const call = <M extends keyof Methods>(method: M, params: Methods[M]["params"]) =>
  (site?.post ?? post)(method, params) as Promise<Methods[M]["result"]>;

/** Do something that is safe to repeat, again and again until the server is there to answer. */
export async function patiently<T>(ask: () => Promise<T>, signal?: AbortSignal, unsent = "") {
  const words = unsent ? `${unsent} is not sent yet. ${WAITING}` : WAITING;
  try {
    while (true) {
      try {
        return await ask();
      } catch (error) {
        if (!isKind(error, "unreachable") || signal?.aborted) throw error;
        if (unsent || !state.trouble.endsWith(WAITING)) update({ trouble: words });
        await pause(500);
      }
    }
  } finally {
    if (state.trouble === words) update({ trouble: "" });
  }
}

/** Get a move or a note to the server, wherever this tab goes meanwhile. Closing it asks first. */
export async function deliver<T>(what: string, send: () => Promise<T>): Promise<T> {
  const warn = (event: Event) => event.preventDefault();
  const attempt = () =>
    send().catch((error) => {
      addEventListener("beforeunload", warn);
      throw error;
    });
  return patiently(attempt, undefined, what).finally(() =>
    removeEventListener("beforeunload", warn),
  );
}

/** A file's bytes, in base64. Only the service decodes them, as the command line would. */
export async function bytesOf(file: File, megabytes: number): Promise<string> {
  if (file.size > megabytes * 1e6) {
    throw new Problem(`${file.name} is larger than the limit of ${megabytes} MB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
