import type { ErrorData, Refusal } from "./protocol.js";

export type ErrorKind = ErrorData["kind"];

/** The service has refused a call, and nothing has changed. Narrow `data` by its `kind`. */
export class MeeplugError extends Error {
  override readonly name = "MeeplugError";
  readonly kind: ErrorKind;
  /** The rules that refuse an illegal action; none for any other kind of error. */
  readonly refusals: Refusal[];

  constructor(
    message: string,
    readonly code: number,
    readonly data: ErrorData,
  ) {
    super(message);
    this.kind = data.kind;
    this.refusals = data.kind === "illegal-action" ? data.refusals : [];
  }
}

/** The engine could not start, has stopped, or was closed. */
export class EngineError extends Error {
  override readonly name = "EngineError";
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
