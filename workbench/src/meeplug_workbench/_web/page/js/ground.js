// The drawing under the pieces: lands joined by roads or, if areas are grouped, walled rooms.

import { groupBy, spaced, svg } from "./dom.js";

const WALL = 5;

const rect = (name, { x, y, w, h }, grown, rx) =>
  svg(`rect.${name}`, {
    x: x - grown,
    y: y - grown,
    width: w + 2 * grown,
    height: h + 2 * grown,
    rx,
  });

/** A passage, run on a little into both tiles so that it joins them without a seam. */
function way(name, { x1, y1, x2, y2 }, further) {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [dx, dy] = [((x2 - x1) / length) * further, ((y2 - y1) / length) * further];
  return svg(`line.${name}`, { x1: x1 - dx, y1: y1 - dy, x2: x2 + dx, y2: y2 + dy });
}

/** A smooth, uneven outline just outside a tile. It depends only on where the tile is. */
function coast({ x, y, w, h }) {
  const corners = [
    [x, y],
    [x + w, y],
    [x + w, y + h],
    [x, y + h],
  ];
  const points = corners.flatMap(([x1, y1], side) => {
    const [x2, y2] = corners[(side + 1) % 4];
    const length = Math.hypot(x2 - x1, y2 - y1);
    const [dx, dy, steps] = [(x2 - x1) / length, (y2 - y1) / length, Math.ceil(length / 15)];
    return Array.from({ length: steps - 1 }, (_, step) => {
      const along = ((step + 1) / steps) * length;
      const [px, py] = [x1 + dx * along, y1 + dy * along];
      const swell = 4.5 + 2.4 * Math.sin(px * 0.043 + py * 0.061) + 1.8 * Math.sin(px * py);
      return [px + dy * swell, py - dx * swell];
    });
  });
  const halfway = (at) =>
    points[at].map((v, axis) => (v + points[(at + 1) % points.length][axis]) / 2);
  const curves = points.map((point, at) => `Q${point} ${halfway(at)}`);
  return `M${halfway(points.length - 1)}${curves.join("")}z`;
}

export function lands(tiles, passages) {
  const layer = (name) =>
    svg(
      `g.${name}`,
      {},
      passages.map((passage) => way("isthmus", passage, 8)),
      [...tiles.values()].map((tile) => svg("path", { d: coast(tile) })),
    );
  return [["shallows", "shore", "land"].map(layer), passages.map((each) => way("road", each, 0))];
}

function bounds(boxes) {
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const w = Math.max(...boxes.map((box) => box.x + box.w)) - x;
  return { x, y, w, h: Math.max(...boxes.map((box) => box.y + box.h)) - y };
}

const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

export function rooms(tiles, passages, groupOf) {
  const groups = [...groupBy(tiles.keys(), (id) => groupOf(id) || id)];
  const floors = groups.flatMap(([, ids]) => {
    const boxes = ids.map((id) => tiles.get(id));
    const whole = bounds(boxes);
    const clear = [...tiles].every(([id, tile]) => ids.includes(id) || !overlap(whole, tile));
    return clear ? [whole] : boxes;
  });
  const names = groups
    .filter(([, ids]) => groupOf(ids[0]))
    .map(([name, ids]) => {
      const [first] = ids.map((id) => tiles.get(id)).sort((a, b) => a.y - b.y || a.x - b.x);
      const atCorner = (x, y) => x === first.x && y === first.y;
      const taken = passages.some((way) => atCorner(way.x1, way.y1) || atCorner(way.x2, way.y2));
      const place = { x: first.x + (taken ? 28 : 0), y: first.y - WALL - 5 };
      return svg("text.room-name", place, spaced(name));
    });
  return [
    floors.map((floor) => rect("wall", floor, WALL, 7)),
    passages.map((passage) => way("passage-wall", passage, 6)),
    floors.map((floor) => rect("floor", floor, 1, 4)),
    passages.map((passage) => way("passage", passage, 16)),
    passages.map((passage) => way("road", passage, 0)),
    names,
  ];
}
