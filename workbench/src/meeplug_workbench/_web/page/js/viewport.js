// The window onto the map, which pans by scrolling and zooms by buttons, pinching or Ctrl+wheel.

import { h } from "./dom.js";

const [STEP, MOST] = [1.3, 2];
const LEAST_LEGIBLE = 0.7; // on a touch screen, where things must also suit a finger
const LEAST_WITH_A_MOUSE = 0.5;

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

export class Viewport {
  #size = { width: 1, height: 1 };
  #zoom = 1;
  #sizer = h("div.sizer");

  /** `stage` is what is looked at. */
  constructor(stage) {
    this.stage = stage;
    this.#sizer.append(stage);
    this.window = h("section.map", { "aria-label": "Map" }, this.#sizer);
    const button = (label, text, onclick) => h("button", { onclick, "aria-label": label }, text);
    this.controls = h(
      "div.zoom",
      {},
      button("Zoom in", "+", () => this.#zoomTo(this.#zoom * STEP)),
      button("Zoom out", "−", () => this.#zoomTo(this.#zoom / STEP)),
      button("Fit the map", "Fit", () => this.#zoomTo(0)),
    );
    this.element = h("div.viewport", {}, this.window, this.controls);
    this.#listen();
  }

  get room() {
    return { width: this.window.offsetWidth || 1, height: this.window.offsetHeight || 1 };
  }

  get #fitting() {
    const { width, height } = this.room;
    return Math.min(1, width / this.#size.width, height / this.#size.height);
  }

  /** Show a stage of this size whole, unless that would be too small to use. */
  reset(size) {
    this.#size = size;
    Object.assign(this.stage.style, { width: `${size.width}px`, height: `${size.height}px` });
    const least = isTouchScreen() ? LEAST_LEGIBLE : LEAST_WITH_A_MOUSE;
    this.controls.hidden = this.#fitting > 0.99 && !isTouchScreen();
    this.#zoomTo(this.#fitting >= least ? 0 : 1);
  }

  /** The point of the screen `at` stays where it is; by default, the window's middle does. */
  #zoomTo(wanted, at) {
    const box = this.window.getBoundingClientRect();
    const [x, y] = at ?? [box.left + box.width / 2, box.top + box.height / 2];
    const [before, old] = [this.stage.getBoundingClientRect(), this.#zoom];
    const zoom = (this.#zoom = Math.min(Math.max(wanted, this.#fitting), MOST));
    this.stage.style.scale = zoom;
    this.#sizer.style.width = `${Math.floor(this.#size.width * zoom)}px`;
    this.#sizer.style.height = `${Math.floor(this.#size.height * zoom)}px`;
    const after = this.stage.getBoundingClientRect();
    const drift = (side, from) => after[side] + ((from - before[side]) * zoom) / old - from;
    this.window.scrollBy(drift("left", x), drift("top", y));
  }

  /** Bring something to the middle, unless it is in view. */
  show(element) {
    const [box, own] = [element, this.window].map((each) => each.getBoundingClientRect());
    const off = (low, high) =>
      box[low] < own[low] || box[high] > own[high]
        ? (box[low] + box[high] - own[low] - own[high]) / 2
        : 0;
    this.window.scrollBy(off("left", "right"), off("top", "bottom"));
  }

  #listen() {
    let pinch = null; // the zoom for each pixel between the fingers
    const apart = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    const touched = (event) => {
      const { touches } = event;
      if (touches.length !== 2) return (pinch = null);
      if (event.cancelable) event.preventDefault();
      pinch ??= this.#zoom / apart(touches);
      const middle = (axis) => (touches[0][axis] + touches[1][axis]) / 2;
      this.#zoomTo(pinch * apart(touches), [middle("clientX"), middle("clientY")]);
    };
    for (const type of ["touchstart", "touchmove", "touchend"]) {
      this.window.addEventListener(type, touched, { passive: false });
    }
    const wheeled = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoomTo(this.#zoom * Math.exp(-event.deltaY / 300), [event.clientX, event.clientY]);
    };
    this.window.addEventListener("wheel", wheeled, { passive: false });
  }
}
