// The one note that opens beside whatever was clicked.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isNarrow, type Note, state, update } from "../store";

const MARGIN = 8;
let opened = 0;

/** Escape or a click elsewhere closes it. */
export function openNote(
  anchor: Element,
  title: string,
  body: Note["body"],
  more: Partial<Note> = {},
) {
  const outer = anchor.closest("#note") ? state.note?.anchor : anchor; // it takes that note's place
  const seen = anchor.checkVisibility() ? anchor : (document.querySelector(".bar") ?? anchor);
  const around = (seen.closest(".tile") ?? seen).getBoundingClientRect();
  const area = more.area ?? (outer ?? anchor).closest<HTMLElement>(".tile")?.dataset.area;
  opened++;
  update({ note: { anchor: outer ?? anchor, around, title, body, ...more, area } });
}

export function closeNote(): void {
  const opener = state.note?.anchor;
  if (document.activeElement?.closest("#note") && opener instanceof HTMLElement) {
    opener.focus({ preventScroll: true });
  }
  update({ note: null });
}

/** A note must not outlive its choices, or show one person's cards to the next. */
export function shownNote(): Note | null {
  const [{ note, scene }, from] = [state, state.note?.scene];
  if (!from) return note;
  const isSameMoment = from.status.revision === scene?.status.revision && from.at === scene.at;
  return from.view.viewer === scene?.view.viewer && (isSameMoment || !note?.acts) ? note : null;
}

/** It goes above or below what was clicked, wherever there is more room, so never under the pointer. */
function place(element: HTMLElement, { top, bottom, left, width }: DOMRect): void {
  const [above, below] = [top - 2 * MARGIN, innerHeight - bottom - 2 * MARGIN];
  const isBelow = below >= Math.min(above, isNarrow.matches ? Infinity : element.offsetHeight);
  const gap = (room: number) => `${isNarrow.matches ? MARGIN : innerHeight - room - MARGIN}px`;
  const centred = Math.min(
    left + (width - element.offsetWidth) / 2,
    innerWidth - element.offsetWidth - MARGIN,
  );
  // On a phone it keeps to the screen's edge, to leave the map around its anchor in view.
  const [near, far] = isBelow === isNarrow.matches ? ["bottom", "top"] : ["top", "bottom"];
  const room = isBelow ? below : above;
  Object.assign(element.style, {
    left: `${Math.max(centred, MARGIN)}px`,
    maxHeight: `${Math.max(room, 140)}px`,
  });
  Object.assign(element.style, { [near]: gap(room), [far]: "auto" });
}

function Box({ note }: { note: Note }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    place(element.current, note.around);
    (element.current.querySelector("textarea") ?? element.current).focus({ preventScroll: true });
  }, [note]);
  useEffect(() => {
    const pressed = ({ target }: Event) => element.current?.contains(target as Node) || closeNote();
    addEventListener("pointerdown", pressed);
    return () => removeEventListener("pointerdown", pressed);
  }, []);
  return (
    <div id="note" role="dialog" aria-labelledby="note-title" tabIndex={-1} ref={element}>
      <div class="head">
        <h2 id="note-title" dir="auto">
          {note.title}
        </h2>
        <button type="button" class="close" aria-label="Close" onClick={closeNote}>
          ×
        </button>
      </div>
      {note.body()}
    </div>
  );
}

export function NoteBox() {
  state.note = shownNote();
  return state.note && <Box key={opened} note={state.note} />;
}

/** A button that opens a note, or does anything else that makes no move. */
export function Button(props: {
  onPress: (anchor: HTMLElement) => unknown;
  children?: ComponentChildren;
  class?: string;
  label?: string;
  title?: string;
  tint?: string;
  disabled?: boolean;
  [attribute: `${"aria" | "data"}-${string}`]: string | boolean | undefined;
}) {
  const { onPress, label, tint, ...attributes } = props;
  const onClick = (event: MouseEvent) => {
    event.stopPropagation(); // or the area around it would be clicked too
    return onPress(event.currentTarget as HTMLElement);
  };
  return (
    <button
      type="button"
      aria-label={label}
      style={{ "--tint": tint }}
      {...attributes}
      onClick={onClick}
    />
  );
}
