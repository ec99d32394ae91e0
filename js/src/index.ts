export type { Engine, Method, Params, Result } from "./engine.js";
export { EngineError, type ErrorKind, MeeplugError } from "./errors.js";
export { type InProcessEngine, inProcess } from "./in-process.js";
export { inWorker } from "./in-worker.js";
export { overRpc, type RpcOptions } from "./over-rpc.js";
export type * from "./protocol.js";
export type { PyodideOptions } from "./python.js";
