import {
  type Arguments,
  type Engine,
  type Method,
  type Result,
  request,
  resultOf,
} from "./engine.js";
import { EngineError } from "./errors.js";
import { type PyodideOptions, startPython } from "./python.js";

export interface InProcessEngine extends Engine {
  /** As `call`, for a host that cannot wait, such as a reducer. */
  callSync<M extends Method>(method: M, ...params: Arguments<M>): Result<M>;
}

/** The engine in this thread, through Pyodide. Nothing else runs while it answers a call. */
export async function inProcess(options: PyodideOptions = {}): Promise<InProcessEngine> {
  let answer: ((message: string) => string) | undefined = await startPython(options);

  function callSync<M extends Method>(method: M, ...[params]: Arguments<M>): Result<M> {
    if (!answer) throw new EngineError("the engine is closed");
    return resultOf(answer(request(method, params)));
  }

  return {
    callSync,
    call: async (method, ...params) => callSync(method, ...params),
    async close() {
      answer = undefined;
    },
  };
}
