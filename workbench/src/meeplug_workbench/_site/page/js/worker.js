// The service under Pyodide. It answers one JSON-RPC request at a time.

import { Shelf } from "./shelf.js";

// The site's own address, which names its stored games. This file is in page-HASH/js.
const root = new URL("../../", import.meta.url);

/** Pyodide fetches its own files, so this is the only place from which to see them come. */
function countDownloads(total) {
  const plain = fetch;
  let received = 0;
  self.fetch = async (url, options) => {
    const response = await plain(url, options);
    const name = new URL(url, root).pathname.split("/").pop();
    if (!response.ok) postMessage({ failed: `${name} is missing` });
    if (!/\.(wasm|zip)$/.test(name)) return response;
    const counter = new TransformStream({
      transform(chunk, onward) {
        postMessage({ fetched: (received += chunk.length) / total });
        onward.enqueue(chunk);
      },
    });
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/zip";
    return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
  };
}

async function start() {
  // It names the other files, each by its content, so it alone must never come from a cache.
  const settings = await fetch(new URL("site.json", root), { cache: "no-store" });
  const { form, offers, bytes, ...named } = await settings.json();
  const indexURL = new URL(`${named.pyodide}/`, root).href;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  countDownloads(bytes);
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL, createPyodideModule }),
    fetch(new URL(named.python, root)).then((response) => response.arrayBuffer()),
  ]);
  const home = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(archive, "zip", { extractDir: home });
  const python = pyodide.pyimport("meeplug_workbench._pyodide");
  const saves = python.Saves();
  const host = python.Host(pyodide.toPy(offers.map((path) => `${home}/${path}`)), saves);
  const shelf = await Shelf.open(`meeplug ${root.pathname}`, saves);
  // The form would leave out a plugin that fails, and offer the base game in its place.
  const ask = (method, params) =>
    JSON.parse(host.answer(JSON.stringify({ jsonrpc: "2.0", id: 0, method, params })));
  const { game, ticked: expansions, options, packs } = form;
  const broken =
    ask("plugins.list", {}).result.find(({ error }) => error)?.error ??
    ask("rules.describe", { game, expansions, options, packs }).error?.message;
  if (broken) return { broken };

  let queue = Promise.resolve();
  onmessage = ({ data }) => {
    queue = queue.then(() => answer(host, shelf, data)).then(postMessage);
  };
  return { ready: { form, keeps: shelf !== null } };
}

/** If another tab changes a game meanwhile, the request is put again, to the game as it is then. */
async function answer(host, shelf, request) {
  try {
    while (true) {
      await shelf?.pull();
      const reply = JSON.parse(host.answer(JSON.stringify(request)));
      if (!shelf || (await shelf.push())) return reply;
    }
  } catch (error) {
    const message = `Nothing was done, as this browser cannot keep the game: ${error.message}`;
    return { id: request.id, error: { message, data: { kind: "bad-save" } } };
  }
}

start().then(postMessage, (error) => postMessage({ failed: error.message }));
