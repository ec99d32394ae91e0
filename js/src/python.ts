// Starting the service under Pyodide.

import { EngineError, messageOf } from "./errors.js";
import { bytesAt, imported, isNode } from "./platform.js";

const NEEDS_URL = "in a browser, serve a copy of node_modules/pyodide, and name it in pyodideUrl";

export interface PyodideOptions {
  /** Fan expansions and what they need: each a wheel's bytes, its URL, or in Node its path. */
  wheels?: (Uint8Array | URL | string)[];
  /** In a browser, the folder from which you serve the `pyodide` package. Node ignores it. */
  pyodideUrl?: URL | string;
}

interface Host {
  answer(message: string): string;
}

interface Python {
  Host(): Host;
  install(wheel: unknown): string;
  lacking(): string;
}

/** The function that answers a JSON-RPC message. */
export async function startPython(options: PyodideOptions): Promise<Host["answer"]> {
  try {
    const host = await start(options);
    return (message) => host.answer(message);
  } catch (error) {
    throw new EngineError(`the engine cannot start: ${messageOf(error)}`, { cause: error });
  }
}

async function start({ wheels = [], pyodideUrl }: PyodideOptions): Promise<Host> {
  const [pyodide, archive, ...files] = await Promise.all([
    load(pyodideUrl),
    bytesAt(new URL("./python.zip", import.meta.url)),
    ...wheels.map((wheel) =>
      wheel instanceof Uint8Array ? new Uint8Array(wheel) : bytesAt(wheel),
    ),
  ]);
  const home = pyodide.runPython("import site; site.getsitepackages()[0]") as string;
  pyodide.unpackArchive(archive, "zip", { extractDir: home });
  const python = pyodide.pyimport("meeplug_workbench._pyodide") as Python;
  for (const [place, file] of files.entries()) {
    const problem = python.install(pyodide.toPy(file));
    const name = wheels[place] instanceof Uint8Array ? `wheels[${place}]` : wheels[place];
    if (problem) throw new Error(`${name}: ${problem}`);
  }
  const lacking = files.length ? python.lacking() : "";
  if (lacking) throw new Error(lacking);
  return python.Host();
}

async function load(url: URL | string | undefined) {
  // As with `meeplug rpc`, what a plugin prints is kept out of the program's own output.
  const streams = { stdout: console.error, stderr: console.error, stdin: () => null };
  // A bundler would take Pyodide's script, and leave behind the files that it looks for beside it.
  const indexURL = url === undefined || isNode ? undefined : folderOf(url);
  if (!indexURL && !isNode) throw new Error(NEEDS_URL);
  const name = indexURL ? `${indexURL}pyodide.mjs` : "pyodide";
  const { loadPyodide } = await imported<typeof import("pyodide")>(name);
  return loadPyodide({ ...(indexURL && { indexURL }), ...streams });
}

export const folderOf = (url: URL | string): string =>
  new URL(String(url).replace(/\/?$/, "/"), globalThis.location?.href).href;
