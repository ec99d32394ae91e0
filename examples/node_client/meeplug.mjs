// A client for `meeplug rpc`, on Node's standard library alone.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** Start `meeplug rpc`. `call` rejects with an Error that has the reply's `code` and `data`. */
export function connect(command = "meeplug") {
  const server = spawn(command, ["rpc"], { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = []; // replies come in the order of the requests
  let lastId = 0;
  let failure = null;

  function fail(error) {
    failure ??= error;
    for (const { reject } of waiting.splice(0)) reject(failure);
  }
  server.on("error", (error) => fail(new Error(`cannot run ${command}: ${error.message}`)));
  server.on("close", () => fail(new Error(`${command} rpc has ended`)));
  server.stdin.on("error", fail);

  createInterface({ input: server.stdout }).on("line", (line) => {
    const { result, error } = JSON.parse(line);
    const { resolve, reject } = waiting.shift();
    if (error) reject(Object.assign(new Error(error.message), error));
    else resolve(result);
  });

  return {
    call: (method, params = {}) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.push({ resolve, reject });
        server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params })}\n`);
      }),
    close: () => server.stdin.end(),
  };
}
