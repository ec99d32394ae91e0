// The window onto the map, which pans by scrolling and zooms by buttons, pinching or Ctrl+wheel.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isNarrow } from "../store";
import { Button } from "../ui/Note";

const [STEP, MOST] = [1.3, 2];
const [LEAST_LEGIBLE, PANNED] = [0.55, 0.8]; // a map that fits only below the one starts at the other

interface Props {
  width: number;
  height: number;
  /** An area to bring into view. After that, the player may look elsewhere. */
  watched?: string | null;
  /** It has no small text, so it is always shown whole at first. */
  isTerse: boolean;
  children: ComponentChildren;
}

export function Viewport({ width, height, watched, isTerse, children }: Props) {
  const element = useRef<HTMLElement>(null);
  const [[across, down], setRoom] = useState<[number, number]>([width, height]);
  const [chosen, setChosen] = useState<number | null>(null);
  const fitting = Math.min(1.4, across / width, down / height);
  const isLegible = fitting >= (isTerse ? 0.35 : LEAST_LEGIBLE);
  const zoom = Math.min(Math.max(chosen ?? (isLegible ? 0 : PANNED), fitting), MOST);

  useLayoutEffect(() => {
    const map = element.current as HTMLElement;
    const measure = () => setRoom([map.offsetWidth, map.offsetHeight]);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(map);
    measure();
    return () => observer.disconnect();
  }, []);

  // The middle of the window stays where it is as the zoom changes.
  const last = useRef(zoom);
  const map = element.current;
  const middle = map && [
    (map.scrollLeft + across / 2) / last.current,
    (map.scrollTop + down / 2) / last.current,
  ];
  useLayoutEffect(() => {
    const [x = 0, y = 0] = middle ?? [];
    if (last.current !== zoom) map?.scrollTo(x * zoom - across / 2, y * zoom - down / 2);
    last.current = zoom;
  });

  useLayoutEffect(() => {
    const area = watched && element.current?.querySelector(`[data-area="${CSS.escape(watched)}"]`);
    if (area) area.scrollIntoView({ block: "center", inline: "center" });
  }, [watched, across, down]);

  const pinch = useRef<number | null>(null); // the zoom for each pixel between the fingers
  function touched(event: TouchEvent): void {
    const [a, b] = event.touches;
    const apart = a && b && Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    pinch.current = apart ? (pinch.current ?? zoom / apart) : null;
    if (!apart || !pinch.current) return;
    if (event.cancelable) event.preventDefault();
    setChosen(pinch.current * apart);
  }

  function wheeled(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    setChosen(zoom * Math.exp(-event.deltaY / 300));
  }

  return (
    <div class="viewport">
      <section
        class="map"
        aria-label="Map"
        ref={element}
        onTouchStart={touched}
        onTouchMove={touched}
        onTouchEnd={touched}
        onWheel={wheeled}
      >
        <div
          class="sizer"
          style={{
            width: `${Math.floor(width * zoom)}px`,
            height: `${Math.floor(height * zoom)}px`,
          }}
        >
          <div
            class="stage"
            style={{ width: `${width}px`, height: `${height}px`, scale: String(zoom) }}
          >
            {children}
          </div>
        </div>
      </section>
      {(chosen !== null || !isLegible || (fitting < 0.8 && !(isTerse && isNarrow.matches))) && (
        <div class="zoom">
          <Button label="Zoom in" onPress={() => setChosen(zoom * STEP)}>
            +
          </Button>
          <Button label="Zoom out" onPress={() => setChosen(zoom / STEP)}>
            −
          </Button>
          <Button label="Fit the map" onPress={() => setChosen(0)}>
            Fit
          </Button>
        </div>
      )}
    </div>
  );
}
