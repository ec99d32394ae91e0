// Failures that are the player's to read.

/** `kind` is the service's name for it, if any. */
export class Problem extends Error {
  kind = "";
}

/** An error as the service sends it. */
export interface Failure {
  message: string;
  data?: { kind: string };
}

export const problemOf = ({ message, data }: Failure) => Object.assign(new Problem(message), data);

export const isKind = (error: unknown, ...kinds: string[]) =>
  error instanceof Problem && kinds.includes(error.kind);

export const messageOf = (error: unknown) => (error as Error).message;

export const pause = (milliseconds: number) =>
  new Promise<void>((resolve) => setTimeout(resolve, milliseconds));
