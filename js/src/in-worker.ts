import { type Engine, Remote } from "./engine.js";
import { messageOf } from "./errors.js";
import { imported, isNode } from "./platform.js";
import { folderOf, type PyodideOptions } from "./python.js";

/** A reply, or why the engine has stopped. */
export type FromWorker = string | { failed: string };

/** The engine in a Web Worker, or in Node a worker thread, so that a bot never holds up a page. */
export async function inWorker(options: PyodideOptions = {}): Promise<Engine> {
  const worker = isNode ? await thread() : webWorker();
  const engine = new Remote(
    (message) => worker.post(message),
    async () => worker.stop(),
  );
  worker.listen((data) =>
    typeof data === "string" ? engine.hear(data) : engine.fail(data.failed),
  );
  worker.post(portable(options));
  return engine.started();
}

/** A URL cannot be posted, and a relative one would be taken from the worker's own address. */
function portable({ wheels = [], pyodideUrl }: PyodideOptions): PyodideOptions {
  const whole = (url: URL | string) => String(isNode ? url : new URL(url, location.href));
  return {
    wheels: wheels.map((wheel) => (wheel instanceof Uint8Array ? wheel : whole(wheel))),
    ...(pyodideUrl && !isNode && { pyodideUrl: folderOf(pyodideUrl) }),
  };
}

interface Port {
  post(message: string | PyodideOptions): void;
  listen(hear: (data: FromWorker) => void): void;
  stop(): unknown;
}

function webWorker(): Port {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return {
    post: (message) => worker.postMessage(message),
    listen(hear) {
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
      worker.onerror = ({ message }) => hear({ failed: message ?? "the worker cannot be loaded" });
    },
    stop: () => worker.terminate(),
  };
}

async function thread(): Promise<Port> {
  const threads = await imported<typeof import("node:worker_threads")>("node:worker_threads");
  // A thread would inherit flags such as --input-type, which Node refuses for a file.
  const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  return {
    post: (message) => worker.postMessage(message),
    listen(hear) {
      worker.on("message", hear);
      worker.on("error", (error) => hear({ failed: messageOf(error) }));
      worker.on("exit", () => hear({ failed: "the worker has stopped" }));
    },
    stop: () => worker.terminate(),
  };
}
