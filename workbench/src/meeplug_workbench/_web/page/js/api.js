// The service's operations, and the files that go to and from them.

import { pause, settle, trouble } from "./dom.js";
import { Problem, UNREACHABLE } from "./problems.js";
import { call } from "./service.js";

export { call, site, statuses } from "./service.js";
export { pause, Problem };

const MAX_UPLOAD = 8_000_000; // the service's limit on a message
const MAX_PACK = 2_000_000; // one byte more is enough for the service to refuse it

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
