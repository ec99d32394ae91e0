// How a number or a line of the log came about, and why an action is refused.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Explanation, Part, Refusal } from "protocol";
import { call } from "../service/api";
import { current, waitFor } from "../store";
import { classes } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import type { Attempt } from "./clicks";
import { mayUndo, undo } from "./Undo";
import { Named } from "./Words";

const signed = (text: string) => text.replace(/^-/, "−");
const hasRule = (part: Part): boolean => part.rule !== "" || part.parts.some(hasRule);

/** A part's row, and those of its own parts. Those with no rule in them start folded. */
function Rows({ part, depth }: { part: Part; depth: number }) {
  const [isOpen, setOpen] = useState(hasRule(part));
  const { about, line } = part;
  return (
    <>
      <tr class={classes(part.role, part.suppressed && "silenced", depth > 0 && "inner")}>
        <th scope="row" style={{ "--depth": depth }}>
          {part.parts.length > 0 && (
            <Button
              class="fold"
              label="Unfold"
              aria-expanded={isOpen}
              onPress={() => setOpen(!isOpen)}
            />
          )}
          <Named text={part.label} about={about ? [[about.kind, about.id]] : []} />
        </th>
        <td>
          {line === null ? (
            signed(part.text)
          ) : (
            <Button class="gauge" onPress={(anchor) => explainLine(anchor, line)}>
              <b>{signed(part.text)}</b>
            </Button>
          )}
        </td>
      </tr>
      {isOpen && rows(part.parts, depth + 1)}
    </>
  );
}

const rows = (parts: Part[], depth = 0) => parts.map((part) => <Rows part={part} depth={depth} />);

/** Its parts as a sum, and then whatever else it took into account. */
function Tree({ hook, text, parts }: Explanation) {
  const inputs = parts.filter(({ role }) => role === "input");
  const taken = inputs.length > 0 && <table class="sum tree">{rows(inputs)}</table>;
  if (hook === "line")
    return (
      <>
        <p>
          <Named text={text} />
        </p>
        {taken}
      </>
    );
  return (
    <>
      <table class="sum tree">
        {rows(parts.filter(({ role }) => role !== "input"))}
        <tr class="total">
          <th scope="row">In all</th>
          <td>{signed(text)}</td>
        </tr>
      </table>
      {taken && <h3>It also depends on</h3>}
      {taken}
    </>
  );
}

/** Open a note on any query. `after` goes below its tree. */
export async function explain(
  anchor: Element,
  title: string,
  hook: string,
  given: Record<string, unknown>,
  after?: ComponentChildren,
) {
  const scene = current();
  const asked = {
    id: scene.status.id,
    seat: scene.view.viewer,
    at: scene.at,
    line: hook === "line" ? null : scene.line,
  };
  const answer = await waitFor(call("game.explain", { ...asked, hook, arguments: given }));
  openNote(
    anchor,
    title,
    () => (
      <>
        <Tree {...answer} />
        {after}
      </>
    ),
    { scene },
  );
}

export function explainLine(anchor: Element, index: number): Promise<void> {
  const back = mayUndo(current()) && (
    <Button onPress={(button) => undo(button, index)}>Go back to before this…</Button>
  );
  return explain(anchor, "As things stood", "line", { index }, back);
}

function Reason({ text, rule }: Refusal) {
  const head = rule ? text.indexOf(": ", rule.length) + 2 : 0;
  // Its own words would list the prompt's options, which are on the screen already.
  if (rule === "Question") return <p>It is not among this prompt’s options.</p>;
  return (
    <p>
      <b>{text.slice(0, head)}</b>
      <Named text={text.slice(head)} />
    </p>
  );
}

export function Refusals({ attempts }: { attempts: Attempt[] }) {
  // If an expansion refuses one, that is the one that was meant.
  const isForeign = ({ plugin }: Refusal) => plugin !== "" && plugin !== current().status.game;
  const telling = attempts.filter(({ refusals }) => refusals.some(isForeign));
  const refused = (telling.length ? telling : attempts).filter(({ refusals }) => refusals.length);
  // Several that are refused in the same words, as each turn of a tile may be, are told once.
  const distinct = new Map(
    refused.toReversed().map((each) => [each.refusals.map(({ text }) => text).join(), each]),
  );
  return [...distinct.values()].reverse().map(({ title, text, refusals }) => (
    <div class="refused" key={text}>
      <h3>You cannot {title.charAt(0).toLowerCase() + title.slice(1)}</h3>
      {refusals.map((refusal) => (
        <Reason key={refusal.text} {...refusal} />
      ))}
    </div>
  ));
}
