// The log, told round by round.

import { h } from "./dom.js";
import { emblem } from "./pieces.js";
import { explainLine } from "./why.js";

export class Log {
  element = h("section.log", { role: "log", "aria-label": "Log", tabindex: 0 });
  #told = [];
  #scene;
  /** Where we last scrolled to. A reader who has scrolled up from there is left in peace. */
  #end = 0;

  /** Only what differs is redrawn, so that a screen reader hears each line once. */
  draw(scene) {
    const { lexicon, log, unread } = (this.#scene = scene);
    const { element } = this;
    const lines = log.filter((line, at) => line.heading !== 2 || !log[at + 1]?.heading);
    const differs = (line, at) => line.index !== lines[at]?.index || line.text !== lines[at].text;
    const first = this.#told.findIndex(differs);
    const kept = first < 0 ? this.#told.length : first;
    const bottom = element.scrollHeight - element.clientHeight;
    const following = element.scrollTop >= Math.min(this.#end, bottom) - 40;
    while (element.children.length > kept) element.lastChild.remove();
    for (const { index, heading, seat, text, about, cause } of lines.slice(kept)) {
      const onclick = (event) => explainLine(this.#scene, event.currentTarget, index);
      const why = h("button.why", { onclick, "aria-label": "Why?", title: "Why?" });
      // The note behind `why` has the same names, so Tab need not stop at each of them here.
      const words = scene.named(text, { about, cause, tabindex: -1 });
      const line = () => h("p", {}, seat && emblem(lexicon, seat), words, why);
      element.append(heading ? h(`h${heading + 2}`, {}, text) : line());
    }
    lines.forEach((line, at) => element.children[at].classList.toggle("new", line.index >= unread));
    this.#told = lines;
    if (following) element.scrollTop = element.scrollHeight;
    this.#end = following ? element.scrollTop : Infinity;
  }

  /** Go to the end, as when its height has changed. */
  keepUp() {
    this.element.scrollTop = this.element.scrollHeight;
    this.#end = this.element.scrollTop;
  }
}
