// The address says what is shown: `#ID` is a game, `#token=…` a link, and anything else the form.

import { kept } from "./store";

const fragment = () => location.hash.slice(1);

/** The token of the link that this tab was opened by. */
export const linkToken = () => (fragment().startsWith("token=") ? fragment().slice(6) : undefined);

/** A guest's token stays in the address, so that each tab is one seat, and can be a bookmark. */
export const token = () => linkToken() ?? kept.hostToken;

/** The host's is taken out of the address, where a friend could read it. */
export function keepHostToken(): void {
  kept.hostToken = linkToken();
  history.replaceState(null, "", location.pathname);
}

export function gameId(): string {
  try {
    return decodeURIComponent(fragment());
  } catch {
    return fragment();
  }
}

export const addressOf = (id: string) => `#${encodeURIComponent(id)}`;

export const NEW_GAME = addressOf("");
