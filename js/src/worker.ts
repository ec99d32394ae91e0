// The other end of `inWorker`. Its first message has the options, and the rest are requests.

import { messageOf } from "./errors.js";
import type { FromWorker } from "./in-worker.js";
import { imported, isNode } from "./platform.js";
import { type PyodideOptions, startPython } from "./python.js";

let python: ReturnType<typeof startPython> | undefined;

async function hear(message: string | PyodideOptions, post: (data: FromWorker) => void) {
  try {
    python ??= startPython(message as PyodideOptions);
    const answer = await python;
    if (typeof message === "string") post(answer(message));
  } catch (error) {
    post({ failed: messageOf(error) });
  }
}

if (isNode) {
  imported<typeof import("node:worker_threads")>("node:worker_threads").then(({ parentPort }) =>
    parentPort?.on("message", (data) => hear(data, (reply) => parentPort.postMessage(reply))),
  );
} else {
  self.onmessage = ({ data }) => hear(data, (reply) => postMessage(reply));
}
