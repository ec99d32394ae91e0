// The service's operations, and the files that go to and from them.

import { pause, settle, trouble } from "./dom.js";
import { Problem } from "./problems.js";

export { call, site, statuses } from "./service.js";
export { pause, Problem };

const WAITING = "The server does not answer. Keep this page open: it goes on when the server does.";

/** Do something that is safe to repeat, again and again until the server is there to answer. */
export async function patiently(ask, signal) {
  try {
    while (true) {
      try {
        return await ask();
      } catch (error) {
        if (error.kind !== "unreachable" || signal?.aborted) throw error;
        trouble(WAITING);
        await pause(500);
      }
    }
  } finally {
    settle(WAITING);
  }
}

/** Get a move or a note to the server, wherever this tab goes meanwhile. Closing it asks first. */
export async function deliver(send) {
  const warn = (event) => event.preventDefault();
  const attempt = () =>
    send().catch((error) => {
      addEventListener("beforeunload", warn);
      throw error;
    });
  return patiently(attempt).finally(() => removeEventListener("beforeunload", warn));
}

/** A file's bytes, in base64. Only the service decodes them, as the command line would. */
export async function bytesOf(file, megabytes) {
  if (file.size > megabytes * 1e6) {
    throw new Problem(`${file.name} is larger than the limit of ${megabytes} MB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
