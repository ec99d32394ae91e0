// The server's operations, and the files that go to and from them.

import { token } from "./address.js";
import { settle, trouble } from "./dom.js";

const MAX_UPLOAD = 8_000_000; // the server's limit on a message
const MAX_PACK = 2_000_000; // one byte more is enough for the server to refuse it

/** A failure that is the player's to read. `kind` is the server's name for it, if any. */
export class Problem extends Error {}

const UNREACHABLE = "The server does not answer. Nothing is lost: this page goes on when it does.";
const SILENCE = 40_000; // the server speaks every 15 s

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function headers() {
  const given = token()?.match(/^[\w-]+$/) ? token() : token() && "mp_mistyped";
  return { "Content-Type": "application/json", ...(given && { Authorization: `Bearer ${given}` }) };
}

const problemOf = ({ message, data }) => Object.assign(new Problem(message), data);
const unreachable = () => problemOf({ message: UNREACHABLE, data: { kind: "unreachable" } });

/** Call a method, for its result or a `Problem`. */
export async function call(method, params = {}) {
  let response, answer;
  try {
    const body = JSON.stringify(params);
    response = await fetch(`api/${method}`, { method: "POST", headers: headers(), body });
    answer = await response.json();
  } catch {
    throw unreachable();
  }
  if (response.ok) return answer;
  if (!answer.error?.data || response.status === 503) throw unreachable(); // as a proxy says it
  if (answer.error.data.kind !== "too-many-requests") throw problemOf(answer.error);
  await pause(1000);
  return call(method, params);
}

/** Do something that only reads, again and again until the server is there to answer. */
export async function patiently(read, signal) {
  while (true) {
    try {
      const result = await read();
      settle(UNREACHABLE);
      return result;
    } catch (error) {
      if (error.kind !== "unreachable" || signal.aborted) throw error;
      trouble(error.message);
      await pause(500);
    }
  }
}

/** Each status of a game as it comes, until the connection ends with a `Problem`. */
export async function* statuses(id, signal) {
  const silent = new AbortController();
  const listen = () => setTimeout(() => silent.abort(), SILENCE);
  let [timer, text] = [listen(), ""];
  try {
    const options = { headers: headers(), signal: AbortSignal.any([signal, silent.signal]) };
    const response = await fetch(`events/${encodeURIComponent(id)}`, options);
    if (!response.ok) throw problemOf((await response.json()).error);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part; !(part = await reader.read()).done;) {
      clearTimeout(timer);
      timer = listen();
      const events = (text + part.value).split("\n\n");
      text = events.pop();
      const status = events.length && JSON.parse(events.at(-1).replace("data: ", ""));
      if (status.error) throw problemOf(status.error);
      if (status) yield status;
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
  } finally {
    clearTimeout(timer);
    silent.abort();
  }
  throw unreachable();
}

/** A file's text, in any encoding that the command line accepts. */
export async function readText(file) {
  if (file.size > MAX_UPLOAD) {
    throw new Problem(`${file.name} is larger than the limit of ${MAX_UPLOAD / 1e6} MB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A pack's name and text. The server reads the bytes, as they may be a workbook. */
export async function readPack(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_PACK + 1).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return call("pack.read", { name: file.name, data });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
