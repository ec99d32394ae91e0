// The log, told round by round.

import { h } from "./dom.js";
import { emblem } from "./pieces.js";

export class Log {
  element = h("section.log", { role: "log", "aria-label": "Log", tabindex: 0 });
  #told = [];
  /** Where we last scrolled to. A reader who has scrolled up from there is left in peace. */
  #end = 0;

  /** Only what differs is redrawn, so that a screen reader hears each line once. */
  draw({ lexicon, log, unread }) {
    const { element } = this;
    const lines = log.filter((line, at) => line.heading !== 2 || !log[at + 1]?.heading);
    const differs = (line, at) => line.index !== lines[at]?.index || line.text !== lines[at].text;
    const first = this.#told.findIndex(differs);
    const kept = first < 0 ? this.#told.length : first;
    const bottom = element.scrollHeight - element.clientHeight;
    const following = element.scrollTop >= Math.min(this.#end, bottom) - 40;
    while (element.children.length > kept) element.lastChild.remove();
    for (const { heading, seat, text } of lines.slice(kept)) {
      const whose = seat && !heading && emblem(lexicon, seat);
      element.append(h(["p", "h3", "h4"][heading], {}, whose, text));
    }
    lines.forEach((line, at) => element.children[at].classList.toggle("new", line.index >= unread));
    this.#told = lines;
    if (following) element.scrollTop = element.scrollHeight;
    this.#end = following ? element.scrollTop : Infinity;
  }
}
