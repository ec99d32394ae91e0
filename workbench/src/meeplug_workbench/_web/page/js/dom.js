// Building elements. Strings become text nodes, so nothing from a pack is ever read as markup.

function filled(element, classes, attributes, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.filter(Boolean));
    else if (name === "style") {
      for (const [key, item] of Object.entries(value)) element.style.setProperty(key, item);
    } else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened; null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** `h("p.small", {title: "…"}, "text")`. `class` takes a list and `style` a table. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return filled(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return filled(element, classes, attributes, children);
}

const allByKey = (key) => [...document.querySelectorAll(`#app [data-key="${CSS.escape(key)}"]`)];

/** The element with the `data-key` that another had. Of several, `place` says which. */
export function byKey(key, place = 0) {
  const all = allByKey(key);
  return all[place] ?? all[0];
}

/** Redraw, and give the focus back to the element with the same key, or else to `fallback`. */
export function keepingFocus(draw, fallback) {
  const had = document.activeElement;
  const key = had?.dataset.key;
  const place = key && allByKey(key).indexOf(had);
  draw();
  if (had === document.body || (had.checkVisibility() && !had.disabled)) return;
  for (const next of [key && byKey(key, place), fallback]) {
    next?.focus?.({ preventScroll: true });
    if (next && document.activeElement === next) return;
  }
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (id) => capital(id.replace(/[-_]/g, " "));
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** Show what went wrong until it is dismissed; with no message, take that away. */
export function trouble(message) {
  if (message && message === troubleShown()) return;
  const dismiss = h("button", { onclick: () => trouble() }, "Dismiss");
  fill(document.getElementById("trouble"), message && [h("span", {}, message), dismiss]);
}

const troubleShown = () => document.querySelector("#trouble span")?.textContent;

/** Take that message away, if it is the one that is shown. */
export const settle = (message) => message === troubleShown() && trouble();

export function brand(href = "#") {
  return h("a.brand", { href }, h("img", { src: "meeple.svg", alt: "" }), h("span", {}, "meeplug"));
}
