// The only control that makes a move, or does what cannot be taken back. It guards against slips.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { state } from "../store";
import { closeNote, openNote } from "./Note";

const SETTLING = 450; // milliseconds, for which a button that has come or moved takes no click
const SAME_SPOT = 20; // pixels

/** Where the last click was, until a mouse leaves that spot. */
let lastClick: MouseEvent | null = null;
let isRepeated = false;

const isNearLast = ({ clientX, clientY }: MouseEvent) =>
  lastClick !== null &&
  Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < SAME_SPOT;

addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && !isNearLast(event)) lastClick = null;
});
addEventListener(
  "click",
  (event) => {
    isRepeated = isNearLast(event);
    lastClick = event.detail ? event : null; // a key's click has no count
  },
  true,
);

/** Where the layout has put an element. Scrolling, which is the player's own doing, changes nothing. */
function placeOf(element: Element | null): [number, number] {
  if (!(element instanceof HTMLElement)) return [0, 0];
  const [x, y] = placeOf(element.offsetParent);
  return [x + element.offsetLeft, y + element.offsetTop];
}

interface Props {
  label: string;
  onChoose: () => unknown;
  /** What it gives up or sets off. It is said first, in a note with a button of its own. */
  warning?: string;
  children?: ComponentChildren;
  class?: string;
  name?: string;
}

export function Choice({ label, onChoose, warning, children, name, ...looks }: Props) {
  const element = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState("");
  const [settledAt, setSettledAt] = useState<string | null>(null);
  useLayoutEffect(() => setPlace(`${label} ${placeOf(element.current)}`));
  useEffect(() => {
    const timer = setTimeout(setSettledAt, SETTLING, place);
    return () => clearTimeout(timer);
  }, [place]);
  const isReady = settledAt === place && !state.isSending;

  function onClick(event: MouseEvent) {
    event.stopPropagation();
    const isByKey = event.detail === 0;
    if (state.isSending || !(isByKey || (isReady && event.detail === 1))) return;
    const doubt =
      warning || (isRepeated && !isByKey && "This is where you last clicked. Is it meant?");
    return doubt
      ? confirm(event.currentTarget as Element, label, doubt, label, onChoose)
      : onChoose();
  }

  return (
    <button
      type="button"
      class={`choice ${looks.class ?? ""}`}
      data-key={name}
      aria-disabled={!isReady}
      ref={element}
      onClick={onClick}
      // Were a refused click to focus the button, a stray Enter would then press it.
      onMouseDown={(event) => event.preventDefault()}
    >
      {children ?? label}
    </button>
  );
}

/** Ask before doing something that shows or loses what cannot be had back. */
export function confirm(
  anchor: Element,
  title: string,
  words: ComponentChildren,
  label: string,
  proceed: () => unknown,
) {
  const onChoose = () => {
    closeNote();
    return proceed();
  };
  const body = () => (
    <>
      <div>{words}</div>
      <Choice class="primary" label={label} onChoose={onChoose} />
    </>
  );
  openNote(anchor, title, body, { scene: state.scene ?? undefined, acts: !anchor.closest(".bar") });
}
