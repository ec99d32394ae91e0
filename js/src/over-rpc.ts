import { type Engine, Remote } from "./engine.js";
import { imported } from "./platform.js";

export interface RpcOptions {
  /** The program and its arguments; by default `["meeplug", "rpc"]`. No shell reads them. */
  command?: [program: string, ...args: string[]];
}

/** The engine in a native Python, with the plugins that are installed there. Only Node has this. */
export async function overRpc({ command = ["meeplug", "rpc"] }: RpcOptions = {}): Promise<Engine> {
  const { spawn } = await imported<typeof import("node:child_process")>("node:child_process");
  const { createInterface } = await imported<typeof import("node:readline")>("node:readline");
  const [program, ...args] = command;
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const engine = new Remote(
    (message) => child.stdin.write(`${message}\n`),
    () => {
      child.kill();
      return closed;
    },
  );
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (line.startsWith("{")) engine.hear(line);
    else engine.fail(`${program} does not speak JSON-RPC; it said: ${line.slice(0, 200)}`);
  });
  child.stdin.on("error", () => {}); // the end of the process is reported below
  child.on("error", ({ message }) => engine.fail(`${program} cannot be run: ${message}`));
  child.on("close", (code, signal) => engine.fail(`${program} has ended (${signal ?? code})`));
  return engine.started();
}
