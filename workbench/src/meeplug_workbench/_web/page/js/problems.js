// Failures that are the player's to read.

/** `kind` is the service's name for it, if any. */
export class Problem extends Error {}

export const problemOf = ({ message, data }) => Object.assign(new Problem(message), data);

export const UNREACHABLE = "The server does not answer. Try again when it does.";
