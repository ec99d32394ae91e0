// The service, over HTTP.

import { token } from "./address.js";
import { pause } from "./dom.js";
import { Problem, problemOf, UNREACHABLE } from "./problems.js";

const SILENCE = 40_000; // the server speaks every 15 s

/** What a static site has in a server's place. */
export const site = null;

function headers() {
  const given = token()?.match(/^[\w-]+$/) ? token() : token() && "mp_mistyped";
  return { "Content-Type": "application/json", ...(given && { Authorization: `Bearer ${given}` }) };
}

const unreachable = () => problemOf({ message: UNREACHABLE, data: { kind: "unreachable" } });

/** Call a method, for its result or a `Problem`. */
export async function call(method, params = {}) {
  let response, answer;
  try {
    const body = JSON.stringify(params);
    response = await fetch(`api/${method}`, { method: "POST", headers: headers(), body });
    answer = await response.json();
  } catch {
    throw unreachable();
  }
  if (response.ok) return answer;
  if (!answer.error?.data || response.status === 503) throw unreachable(); // as a proxy says it
  if (answer.error.data.kind !== "too-many-requests") throw problemOf(answer.error);
  await pause(1000);
  return call(method, params);
}

/** Each status of a game as it comes, until the connection ends with a `Problem`. */
export async function* statuses(id, signal) {
  const silent = new AbortController();
  const listen = () => setTimeout(() => silent.abort(), SILENCE);
  let [timer, text] = [listen(), ""];
  try {
    const options = { headers: headers(), signal: AbortSignal.any([signal, silent.signal]) };
    const response = await fetch(`events/${encodeURIComponent(id)}`, options);
    if (!response.ok) throw problemOf((await response.json()).error);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part; !(part = await reader.read()).done;) {
      clearTimeout(timer);
      timer = listen();
      const events = (text + part.value).split("\n\n");
      text = events.pop();
      const status = events.length && JSON.parse(events.at(-1).replace("data: ", ""));
      if (status.error) throw problemOf(status.error);
      if (status) yield status;
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
  } finally {
    clearTimeout(timer);
    silent.abort();
  }
  throw unreachable();
}
