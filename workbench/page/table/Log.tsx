// The log, told round by round.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LogLine } from "protocol";
import { current, state } from "../store";
import { Button } from "../ui/Note";
import { Icon } from "./Icon";
import { explainLine } from "./Why";
import { Named } from "./Words";

// A log has thousands of lines, and Preact passes over an element that it has been given before.
const made = { old: new WeakMap<LogLine, VNode>(), new: new WeakMap<LogLine, VNode>() };

function Line({ line, age }: { line: LogLine; age: string }) {
  const { index, heading, seat, text, about, cause } = line;
  if (heading) return heading === 1 ? <h3>{text}</h3> : <h4>{text}</h4>;
  return (
    <p class={age}>
      {seat && <Icon seat={seat} />}
      {/* The note behind "why" has the same names, so Tab need not stop at each of them here. */}
      <Named {...{ text, about, cause }} tabIndex={-1} />
      <Button class="why" label="Why?" onPress={(anchor) => explainLine(anchor, index)} />
    </p>
  );
}

export function Log() {
  const { log, at, seen } = current();
  const unread = at === null ? state.unread : seen + 1;
  const element = useRef<HTMLElement>(null);
  // A reader who has scrolled up is left in peace. Only a scroll tells, as the box may also shrink.
  const isAtEnd = useRef(true);
  const onScroll = ({ currentTarget: box }: { currentTarget: HTMLElement }) => {
    isAtEnd.current = box.scrollHeight - box.clientHeight - box.scrollTop < 40;
  };
  const wasSmall = (element.current?.clientHeight ?? 0) < 100;
  useLayoutEffect(() => {
    if (isAtEnd.current || wasSmall) element.current?.scrollTo(0, element.current.scrollHeight);
  });
  const lines = log
    .filter((line, place) => line.heading !== 2 || !log[place + 1]?.heading)
    .map((line) => {
      const age = line.index >= unread ? "new" : "old";
      if (!made[age].has(line)) made[age].set(line, <Line key={line.index} {...{ line, age }} />);
      return made[age].get(line);
    });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="log" role="log" aria-label="Log" tabIndex={0} ref={element} onScroll={onScroll}>
      {lines}
    </section>
  );
}
