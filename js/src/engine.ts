// The one `call`, and the JSON-RPC messages under it.

import { EngineError, MeeplugError } from "./errors.js";
import type { ErrorData, Methods } from "./protocol.js";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];

/** The parameters may be left out if none is required. */
export type Arguments<M extends Method> =
  Record<string, never> extends Params<M> ? [params?: Params<M>] : [params: Params<M>];

export interface Engine {
  /** A method's result. A refusal is a `MeeplugError`. */
  call<M extends Method>(method: M, ...params: Arguments<M>): Promise<Result<M>>;
  /** Stop the engine. Its games are gone, unless they were saved. */
  close(): Promise<void>;
}

interface Reply {
  result?: unknown;
  error?: { code: number; message: string; data: ErrorData };
}

export const request = (method: Method, params: unknown = {}): string =>
  JSON.stringify({ jsonrpc: "2.0", id: 0, method, params });

export function resultOf<M extends Method>(reply: string): Result<M> {
  const { result, error } = JSON.parse(reply) as Reply;
  if (error) throw new MeeplugError(error.message, error.code, error.data);
  return result as Result<M>;
}

/** An engine elsewhere. It answers in order, so a reply is to the oldest call that waits. */
export class Remote implements Engine {
  readonly #waiting: { resolve(reply: string): void; reject(error: Error): void }[] = [];
  readonly #send: (message: string) => void;
  readonly #stop: () => Promise<unknown>;
  #ended: EngineError | undefined;

  constructor(send: (message: string) => void, stop: () => Promise<unknown>) {
    this.#send = send;
    this.#stop = stop;
  }

  call = async <M extends Method>(method: M, ...[params]: Arguments<M>): Promise<Result<M>> => {
    const message = request(method, params);
    const reply = await new Promise<string>((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#waiting.push({ resolve, reject });
      this.#send(message);
    });
    return resultOf(reply);
  };

  hear(reply: string): void {
    this.#waiting.shift()?.resolve(reply);
  }

  fail(problem: string): void {
    this.#ended ??= new EngineError(problem);
    for (const call of this.#waiting.splice(0)) call.reject(this.#ended);
  }

  async close(): Promise<void> {
    this.fail("the engine is closed");
    await this.#stop();
  }

  /** This engine, once it answers. If it never does, nothing is left running. */
  async started(): Promise<Engine> {
    try {
      await this.call("game.count");
      return this;
    } catch (error) {
      await this.close();
      throw error;
    }
  }
}
