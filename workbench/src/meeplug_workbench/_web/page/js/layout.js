// Where each area goes: equal tiles, as large as they can be without touching.

const STEP = 1.05;
const LARGEST = { width: 430, height: 250 };

/** Each area's x and y: as `laid` in play or printed, if all have their own; else worked out. */
export function places(ids, links, areas, laid) {
  const given = ids.map(
    (id, at) => laid[at] ?? [areas.get(id)?.x ?? null, areas.get(id)?.y ?? null],
  );
  const usable = !given.flat().includes(null) && new Set(given.map(String)).size === ids.length;
  const points = usable ? given : arranged(ids, links, areas);
  return new Map(ids.map((id, at) => [id, points[at]]));
}

/** One axis from 0 to 1 in two ways: in proportion, and with its rows or columns evenly apart. */
function spacings(values) {
  const lines = [...new Set(values)].sort((a, b) => a - b);
  return [values, values.map((value) => lines.indexOf(value))].map(stretched);
}

function stretched(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (most > least ? (value - least) / (most - least) : 0.5));
}

/** Swap areas about on a grid, less and less freely, to shorten links and gather groups. */
function arranged(ids, links, areas) {
  const columns = Math.ceil(Math.sqrt(ids.length * 1.25));
  const cells = columns * Math.ceil((ids.length * 1.1) / columns);
  const point = (cell) => [cell % columns, Math.floor(cell / columns)];
  const group = (id) => areas.get(id)?.group || null;
  const near = (a, b) =>
    (group(a) && group(a) === group(b)) || links.some((l) => l.includes(a) && l.includes(b));
  const ties = ids.map((a) => [...ids.keys()].filter((b) => ids[b] !== a && near(a, ids[b])));
  const cellOf = [...Array(cells).keys()]; // past the areas, the empty cells
  const strain = (one) =>
    (ties[one] ?? []).reduce((sum, other) => {
      const [[ax, ay], [bx, by]] = [point(cellOf[one]), point(cellOf[other])];
      return sum + (ax - bx) ** 2 + (ay - by) ** 2;
    }, 0);
  const swap = (a, b) => ([cellOf[a], cellOf[b]] = [cellOf[b], cellOf[a]]);
  let seed = 1; // the same map always gets the same layout
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const tries = 2000 * Math.min(cells, 100);
  for (let left = tries; left > 0; left--) {
    const [a, b] = [Math.floor(random() * ids.length), Math.floor(random() * cells)];
    const before = strain(a) + strain(b);
    swap(a, b);
    if (strain(a) + strain(b) - before > -Math.log(random()) * 4 * (left / tries) ** 2) swap(a, b);
  }
  return ids.map((_, at) => point(cellOf[at]));
}

function largestTile(points, width, height, gap, smallest) {
  const pairs = points.flatMap((a, at) =>
    points.slice(0, at).map((b) => [Math.abs(a.x - b.x), Math.abs(a.y - b.y)]),
  );
  let best = { worth: 0, points };
  for (let h = smallest.height; h <= Math.min(LARGEST.height, height); h += 2) {
    let w = Math.min(LARGEST.width, width);
    for (const [dx, dy] of pairs) {
      if (dy * (height - h) < h + gap) w = Math.min(w, (dx * width - gap) / (1 + dx));
    }
    const worth = Math.min(w, 2.6 * h) * Math.min(h, w) + w / 100;
    if (w >= smallest.width && worth > best.worth) best = { worth, points, w: Math.floor(w), h };
  }
  return best;
}

/** The tiles, by area, on a board that is larger than the room for it only if it must be. */
export function tiled(placed, room, gap, margin, smallest) {
  const [xs, ys] = [0, 1].map((axis) => spacings([...placed.values()].map((p) => p[axis])));
  const ways = xs.flatMap((x) => ys.map((y) => x.map((_, at) => ({ x: x[at], y: y[at] }))));
  const inner = (size) => size.map((length) => length - 2 * margin);
  const best = (size) =>
    ways
      .map((points) => largestTile(points, ...inner(size), gap, smallest))
      .reduce((kept, other) => (other.worth > kept.worth * 1.1 ? other : kept));
  const given = [room.width, room.height];
  let size = given;
  while (!best(size).worth) size = size.map((length) => length * STEP);
  // Often only one side had to grow. With a mouse the board is then shrunk, so both keep pace.
  for (const axis of smallest.tight ? [1, 0] : []) {
    const less = () => size.with(axis, size[axis] / STEP);
    while (size[axis] > given[axis] && best(less()).worth) size = less();
  }
  const [{ points, w, h }, [width, height]] = [best(size), inner(size)];
  const box = ({ x, y }) => ({
    x: Math.round(margin + x * (width - w)),
    y: Math.round(margin + y * (height - h)),
    w,
    h,
  });
  const tiles = new Map([...placed.keys()].map((id, at) => [id, box(points[at])]));
  return { tiles, width: width + 2 * margin, height: height + 2 * margin };
}

/** The way between two tiles, edge to edge, at `share` of a side that they have in common. */
export function passage(a, b, share) {
  const along = (start, size) => {
    const [low, high] = a[start] < b[start] ? [a, b] : [b, a];
    const [from, to] = [high[start], low[start] + low[size]];
    if (to - from >= 36) {
      const at = Math.min(Math.max(from + (to - from) * share[start], from + 18), to - 18);
      return [at, at];
    }
    return low === a ? [to, from] : [from, to];
  };
  const [[x1, x2], [y1, y2]] = [along("x", "w"), along("y", "h")];
  return { x1, y1, x2, y2 };
}

export function crosses({ x1, y1, x2, y2 }, { x, y, w, h }) {
  return Array.from({ length: 31 }, (_, step) => (step + 1) / 32).some((part) => {
    const [px, py] = [x1 + (x2 - x1) * part, y1 + (y2 - y1) * part];
    return px > x && px < x + w && py > y && py < y + h;
  });
}
