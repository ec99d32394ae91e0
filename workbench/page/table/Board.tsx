// The map: the ground as the service draws it, and over that the areas and what lies between them.

import { type ComponentChild, h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Gate, Shape } from "protocol";
import { gaugesOn } from "../game/scene";
import { current, state } from "../store";
import { classes } from "../ui/controls";
import { Button, openNote } from "../ui/Note";
import { Area } from "./Area";
import { clicked } from "./clicks";
import { tags } from "./Gauges";
import { pictureOf } from "./Icon";
import { standingOf } from "./Pieces";
import { Viewport } from "./Viewport";

// A crowded area tries each of these until its contents fit. The last says that there is more.
const DENSITIES = [
  "",
  "close",
  "small",
  "terse",
  "small terse",
  "small terse bare",
  "tiny terse bare",
  "tiny terse bare more",
];

function drawn({ tag, attributes, text, children }: Shape): ComponentChild {
  const href = attributes.href && pictureOf(String(attributes.href));
  return h(tag, { ...attributes, href }, text, ...children.map(drawn));
}

/** From one end of a gate, a click on it is one on the area beyond. */
function GateTag({ link, point: [x, y], origin }: Gate & { origin: [number, number] }) {
  const scene = current();
  const [gauges, from] = [gaugesOn(scene, { link }), scene.moves.pawn?.area ?? ""];
  const beyond = link.includes(from) && link.find((end) => end !== from);
  const title = link.map(scene.lexicon.area).join(" – ");
  const words = gauges.map(({ label, value }) => `${label} ${value}`).join(", ");
  const onPress = (anchor: Element) =>
    beyond
      ? clicked(anchor, { sort: "area", id: beyond })
      : openNote(anchor, title, () => tags(gauges), { scene });
  return (
    gauges.length > 0 && (
      <div class="spot" style={{ left: `${x - origin[0]}px`, top: `${y - origin[1]}px` }}>
        <Button class="gate" title={title} onPress={onPress}>
          {words}
        </Button>
      </div>
    )
  );
}

export function Board() {
  const scene = current();
  const { board, view, log, seen, moves } = scene;
  const [x, y, width, height] = board.frame;
  const pieces = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let crowded = [...(pieces.current?.querySelectorAll<HTMLElement>(".inside") ?? [])];
    for (const density of board.terse ? ["terse bare"] : DENSITIES) {
      for (const element of crowded) element.dataset.density = density;
      crowded = crowded.filter((element) => element.scrollHeight > element.clientHeight);
    }
  }, [scene, state.picks]);

  const stirred = log.filter(({ index, area }) => index > seen && area).map(({ area }) => area);
  const places = Object.entries(board.places);
  const outlines = places.map(([id, { outline }]) => {
    const looks = classes(
      "area",
      standingOf({ sort: "area", id }),
      stirred.includes(id) && "stirred",
      view.decision?.area === id && "at-issue",
      state.note?.area === id && "read",
    );
    const onClick = () =>
      pieces.current?.querySelector<HTMLElement>(`[data-area="${CSS.escape(id)}"]`)?.click();
    // biome-ignore lint/a11y: the area's title is the button for the keyboard
    return <path key={id} class={looks} d={outline} onClick={onClick} />;
  });
  const [picked] = state.picks;
  const wanted = picked ? moves.next(state.picks)[0]?.id : moves.pawn?.area;
  const watched = picked?.area ?? view.decision?.area ?? wanted ?? stirred.at(-1);
  return (
    <Viewport {...{ width, height, watched }} isTerse={board.terse}>
      <svg class="ground" viewBox={board.frame.join(" ")} aria-hidden="true">
        {board.ground.map(drawn)}
        {outlines}
      </svg>
      <div class={classes("pieces", board.terse && "terse", picked && "holding")} ref={pieces}>
        {places.map(([id, place]) => (
          <Area key={id} {...{ id, place }} origin={[x, y]} />
        ))}
        {board.gates.map((gate) => (
          <GateTag key={String(gate.link)} {...gate} origin={[x, y]} />
        ))}
      </div>
    </Viewport>
  );
}
