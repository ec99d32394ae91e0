// The map: a tile for each area, with all that is in it, over the ground.

import { capital, fill, groupBy, h, svg } from "./dom.js";
import { lands, rooms } from "./ground.js";
import { crosses, passage, places, tiled } from "./layout.js";
import { colour } from "./lexicon.js";
import { openNote } from "./note.js";
import { cardChip, figureChips, gaugeTag, gaugeTallies, markTag, tokenChips } from "./pieces.js";
import { isTouchScreen, Viewport } from "./viewport.js";

const SMALLEST = { width: 118, height: 68 };
// A map for fingers is panned, so it is as small as its tiles allow, whatever the room for it.
const FOR_FINGERS = {
  room: { width: 340, height: 340 },
  rooms: { width: 150, height: 124, tight: true },
  lands: { width: 236, height: 196, tight: true },
};

// A crowded tile tries each of these until its contents fit. After the last, it scrolls.
const DENSITIES = [
  "",
  "close",
  "small",
  "terse",
  "small terse",
  "small terse bare",
  "tiny terse bare",
];

export class MapView {
  #ground = svg("svg.ground", { "aria-hidden": "true" });
  #pieces = h("div.pieces");
  #viewport = new Viewport(h("div.stage", {}, this.#ground, this.#pieces));
  #plan = {};
  #watched;
  element = this.#viewport.element;

  /** `redraw` is called when the room for the map is no longer what it was laid out for. */
  constructor(redraw) {
    const resized = () => this.#plan.key && this.#plan.room !== this.#room() && redraw();
    new ResizeObserver(() => requestAnimationFrame(resized)).observe(this.element);
  }

  #room = () => JSON.stringify(isTouchScreen() ? innerWidth : this.#viewport.room);

  draw(scene) {
    const { tiles, near, far } = this.#planned(scene);
    const drawn = [...tiles].map(([id, box]) => tile(scene, id, box, far));
    const gates = near.map(({ link, way }) => gate(scene, link, way));
    fill(this.#pieces, drawn, gates).classList.toggle("holding", scene.picking.picks.length > 0);
    const wash = scene
      .gauges({})
      .map((gauge) => colour(gauge.colour))
      .findLast(Boolean);
    this.#viewport.window.classList.toggle("washed", Boolean(wash));
    this.element.style.setProperty("--wash", wash ?? "");
    // Outdoors, the land under a tile takes its tint and its highlight.
    this.#ground.querySelectorAll(".land path").forEach((land, at) => {
      land.setAttribute("class", drawn[at].className.replace("tile", "area"));
      land.style.setProperty("--tint", drawn[at].style.getPropertyValue("--tint"));
    });
    let crowded = drawn;
    for (const density of DENSITIES) {
      for (const element of crowded) element.dataset.density = density;
      crowded = crowded.filter((element) => element.scrollHeight > element.clientHeight);
    }
    this.#watch(scene);
  }

  /** Pan to where a decision is, once: after that, the player may look elsewhere. */
  #watch({ view, picking, stirred }) {
    const area = view.decision?.area ?? picking.pawn?.area ?? [...stirred].findLast(Boolean);
    const watched = `${area} ${view.decision?.seat} ${this.#plan.key}`;
    const tile = area && this.#pieces.querySelector(`[data-area="${CSS.escape(area)}"]`);
    if (tile && watched !== this.#watched) this.#viewport.show(tile);
    if (tile) this.#watched = watched;
  }

  /** Each symbol that a crowded tile shows without its name, with that name. */
  key() {
    const names = [...this.#pieces.querySelectorAll(".name")].filter((n) => !n.checkVisibility());
    const distinct = new Map(names.map((name) => [name.textContent, name.previousSibling]));
    return [...distinct].map(([name, symbol]) => h("span.entry", {}, symbol.cloneNode(true), name));
  }

  /** The layout and the ground change only with the map or the window's size. */
  #planned({ lexicon, view }) {
    const ids = Object.keys(view.areas);
    const links = ids.flatMap((a) => view.areas[a].links.filter((b) => a < b).map((b) => [a, b]));
    const room = isTouchScreen() ? FOR_FINGERS.room : this.#viewport.room;
    const laid = ids.map((id) => view.areas[id].position);
    const key = JSON.stringify([ids, links, laid, this.#room()]);
    if (this.#plan.key === key) return this.#plan;

    const groupOf = (id) => lexicon.areas.get(id)?.group;
    const indoors = ids.some(groupOf);
    const smallest = isTouchScreen() ? FOR_FINGERS[indoors ? "rooms" : "lands"] : SMALLEST;
    const placed = places(ids, links, lexicon.areas, laid);
    const { tiles, width, height } = tiled(placed, room, 32, indoors ? 24 : 18, smallest);
    const share = { x: indoors ? 0.8 : 0.5, y: 0.5 }; // indoors, clear of the rooms' names
    const ways = links.map((link) => ({
      link,
      way: passage(...link.map((id) => tiles.get(id)), share),
    }));
    const blocked = ({ link, way }) =>
      [...tiles].some(([id, box]) => !link.includes(id) && crosses(way, box));
    const near = ways.filter((each) => !blocked(each));
    const passages = near.map(({ way }) => way);
    fill(this.#ground, indoors ? rooms(tiles, passages, groupOf) : lands(tiles, passages));
    Object.assign(this.#ground.style, { width: `${width}px`, height: `${height}px` });
    const [{ w, h: tall }] = tiles.values();
    const type = Math.min(Math.max(Math.min(w / 23, tall / 11.5), 12.5), 17);
    this.element.style.setProperty("--type", `${type.toFixed(1)}px`);
    this.#viewport.window.classList.toggle("indoors", indoors);
    this.#viewport.reset({ width, height });
    return (this.#plan = {
      key,
      room: this.#room(),
      tiles,
      near,
      far: ways.filter(blocked).map(({ link }) => link),
    });
  }
}

function tile(scene, id, { x, y, w, h: height }, far) {
  const { lexicon, view, picking } = scene;
  const { marks } = view.areas[id];
  const tint = marks.map((mark) => colour(lexicon.entry(mark, "mark").colour)).findLast(Boolean);
  const { onclick, class: states, ...handle } = scene.clickable({ what: "area", id });
  const title = h("button.title", { ...handle, class: states }, lexicon.area(id));
  const tags = marks.map((mark) => {
    const subject = { entry: lexicon.entry(mark, "mark") };
    return markTag(lexicon, mark, scene.clickable({ what: "mark", id: mark, area: id }, subject));
  });
  const actions = picking.through({ what: "area", id });
  const style = { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${height}px` };
  style["--tint"] = tint ?? colour(lexicon.areas.get(id)?.colour) ?? "var(--floor)";
  const remarks = [tint && "marked", scene.stirred.has(id) && "stirred"];
  return h(
    "div.tile",
    {
      role: "group",
      "aria-label": lexicon.area(id),
      "data-area": id,
      class: [...states, ...remarks, view.decision?.area === id && "at-issue"],
      style,
      onclick: (event) => onclick(event, title),
    },
    h("div.top", {}, title, tags, offer(scene, actions)),
    warnings(actions),
    contents(scene, id, far),
  );
}

/** `far` are the links that would cross another tile; they are written out instead. */
function contents(scene, id, far) {
  const area = scene.view.areas[id];
  const gauges = scene.gauges({ area: id });
  const numbers = gauges.filter((gauge) => !gauge.seat).map((gauge) => gaugeTag(scene, gauge));
  const bySeat = gauges.filter((gauge) => gauge.seat);
  const [loose, tallies] = tokenChips(scene, area.tokens, id);
  const cards = area.cards.map((card) => cardChip(scene, card, id));
  const ways = far
    .filter((link) => link.includes(id))
    .map((link) => {
      const other = scene.lexicon.area(link.find((end) => end !== id));
      return h("span.far", {}, `→ ${other} `, linkTags(scene, link));
    });
  const element = h(
    "div.contents",
    {},
    h("div.row.numbers", {}, numbers, ways),
    h("div.row.figures", {}, figureChips(scene, area.figures, id), loose),
    h("div.row", {}, tallies, gaugeTallies(scene, bySeat)),
    h("div.row.cards", {}, cards, secrets(scene, id)),
  );
  for (const button of element.querySelectorAll("button:not(.picked)")) {
    button.inert = scene.picking.picks.length > 0; // with a piece in hand, a click means the area
  }
  return element;
}

/** What lies face down in an area, and each hidden piece that is there or could be. */
function secrets(scene, id) {
  const { lexicon, view } = scene;
  const laid = (view.face_down ?? [])
    .filter(({ area }) => area === id)
    .map(({ seat, card }) => [
      h("span.sign", {}, seat ? `Face down, by ${lexicon.seat(seat)}` : "Face down"),
      card && cardChip(scene, card, id, false),
    ]);
  const hidden = (view.hidden ?? [])
    .filter((piece) => (piece.area ? piece.area === id : piece.could_be_in.includes(id)))
    .map(({ kind, sort, area }) => {
      const { title } = lexicon.entry(kind, sort);
      return h("span.sign", {}, area ? `${title}, hidden` : `${title}?`);
    });
  return [laid, hidden];
}

/** What a click on a highlighted area will do, so that the highlight is not colour alone. */
function offer(scene, actions) {
  const verb = ({ type }) =>
    type
      .split(/[[{]/)[0]
      .replace(/ \w+ $/, "")
      .trim();
  const verbs = [...new Set(actions.map(verb))];
  const title = actions.map(({ title, hint }) => (hint ? `${title} (${hint})` : title)).join("\n");
  // A pawn's every move has the same price, which is not worth repeating.
  const telling = (price) => scene.picking.picks.length > 0 || !price.startsWith("1 ");
  const priced = actions.filter(({ price, rest }) => price && telling(price) && !rest.length);
  const prices = [...groupBy(priced, ({ price }) => price)].map(([price, [action]]) => {
    const gauge = { label: action.title, hook: "cost", arguments: { action: action.text } };
    return h("button.gauge.price", scene.asking(gauge), h("b", {}, price));
  });
  return verbs.length > 0 && [h("span.offer", { title }, verbs.join(" / ")), prices];
}

function warnings(actions) {
  const told = [...new Set(actions.flatMap((action) => action.warnings))];
  return told.length > 0 && h("p.warning", {}, `⚠ ${capital(told.join("; "))}`);
}

const linkTags = (scene, link) => scene.gauges({ link }).map((gauge) => gaugeTag(scene, gauge));

function gate(scene, link, { x1, y1, x2, y2 }) {
  const tags = linkTags(scene, link);
  const style = { left: `${(x1 + x2) / 2}px`, top: `${(y1 + y2) / 2}px` };
  const upright = Math.abs(x2 - x1) > Math.abs(y2 - y1) && "upright";
  const title = link.map(scene.lexicon.area).join(" – ");
  const attributes = { style, title, class: [upright], onclick: throughGate(scene, link, title) };
  return tags.length > 0 && h("div.gate", attributes, tags);
}

/** From one end of a gate, a click on it is one on the area beyond. */
function throughGate(scene, link, title) {
  const from = scene.picking.pawn?.area;
  const beyond = link.includes(from) && link.find((end) => end !== from);
  if (beyond) return scene.clickable({ what: "area", id: beyond }).onclick;
  return ({ currentTarget }) => openNote(currentTarget, title, h("p", {}, linkTags(scene, link)));
}
