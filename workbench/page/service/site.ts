// The service in a worker of this page, as a static site has it.

import type { Pack } from "protocol";
import { update } from "../store";
import { type Failure, problemOf } from "./problems";

export const FORGETS =
  "This browser lets the page keep nothing, so press Save before you leave a game.";
const KEEPS =
  "Games are kept in this browser after every action, but a browser may clear them: Safari does " +
  "after 7 days without a visit. Press Save to keep one for good.";

export interface Site {
  /** What its author put in the set-up form. */
  form: {
    game: string;
    ticked: string[];
    options: Record<string, boolean | number | string>;
    packs: Required<Pack>[];
    seats: string[];
    seed: string;
  };
  /** Words on how its games are kept. */
  keeping: string;
  post: (method: string, params: object) => Promise<unknown>;
}

/** Start the worker. If that fails, the page says why, and this never ends. */
export function startSite(): Promise<Site> {
  const waiting = new Map<number, (reply: { result: unknown; error?: Failure }) => void>();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let calls = 0;

  function post(method: string, params: object): Promise<unknown> {
    const id = ++calls;
    worker.postMessage({ jsonrpc: "2.0", id, method, params });
    return new Promise((resolve, reject) => {
      waiting.set(id, ({ result, error }) => (error ? reject(problemOf(error)) : resolve(result)));
    }).finally(() => waiting.delete(id));
  }

  const fail = (why = "a file is missing") =>
    update({ closed: `The game cannot start (${why}). Load the page again, in a recent browser.` });
  update({ loading: 0 });
  worker.onerror = ({ message }) => fail(message);
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      const { fetched, failed, broken, ready } = data;
      if (fetched) update({ loading: fetched });
      else if (failed) fail(failed);
      else if (broken)
        update({
          closed: `This site's rules cannot be loaded, so please tell its author: ${broken}`,
        });
      else if (ready) resolve({ form: ready.form, keeping: ready.keeps ? KEEPS : FORGETS, post });
      else waiting.get(data.id)?.(data);
    };
  });
}
