// The service, over HTTP.

import type { Status } from "protocol";
import { token } from "../address";
import { type Failure, Problem, pause, problemOf } from "./problems";

const SILENCE = 40_000; // the server speaks every 15 s
const UNREACHABLE = "The server does not answer. Try again when it does.";

function headers(): Record<string, string> {
  const given = token()?.match(/^[\w-]+$/) ? token() : token() && "mp_mistyped";
  return { "Content-Type": "application/json", ...(given && { Authorization: `Bearer ${given}` }) };
}

const unreachable = () => problemOf({ message: UNREACHABLE, data: { kind: "unreachable" } });

/** Call a method, for its result or a `Problem`. */
export async function post(method: string, params: object): Promise<unknown> {
  const request = { method: "POST", headers: headers(), body: JSON.stringify(params) };
  const lost = () => Promise.reject(unreachable());
  const response = await fetch(`api/${method}`, request).catch(lost);
  const answer = await response.json().catch(lost);
  if (response.ok) return answer;
  if (!answer.error?.data || response.status === 503) throw unreachable(); // as a proxy says it
  if (answer.error.data.kind !== "too-many-requests") throw problemOf(answer.error);
  await pause(1000);
  return post(method, params);
}

/** Hand on each status of a game as it comes, until the connection ends. */
export async function stream(id: string, signal: AbortSignal, heard: (status: Status) => void) {
  const silent = new AbortController();
  const listen = () => setTimeout(() => silent.abort(), SILENCE);
  let [timer, text] = [listen(), ""];
  try {
    const options = { headers: headers(), signal: AbortSignal.any([signal, silent.signal]) };
    const response = await fetch(`events/${encodeURIComponent(id)}`, options);
    if (!response.ok || !response.body) throw problemOf((await response.json()).error);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = listen();
      const events = (text + part.value).split("\n\n");
      text = events.pop() ?? "";
      for (const event of events.slice(-1)) {
        const status: Status | { error: Failure } = JSON.parse(event.replace("data: ", ""));
        if ("error" in status) throw problemOf(status.error);
        heard(status);
      }
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
  } finally {
    clearTimeout(timer);
    silent.abort();
  }
}
