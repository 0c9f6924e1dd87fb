// Where things are on the screen, and which row a point means.
import { shownPanels } from "./model.js";

// In pixels: how near a pointer must come to a line, or to the smallest of glyphs.
const REACH = 6;

// Glyphs that may overlap grow more slowly than their distances, so that zooming parts them.
export const shrinkOf = (panel) => (panel.inCells ? 1 : panel.camera.scale ** -0.5);

// A panel's frame on the screen, and a function from its rows to their boxes there.
export function onScreen(panel) {
  const { a: unit, e, f } = panel.node.ownerSVGElement.getScreenCTM();
  const { x, y, scale } = panel.camera;
  const [left, top, right, bottom] = panel.box.map((at, i) => at * unit + (i % 2 ? f : e));
  const growth = unit * scale * shrinkOf(panel);
  const boxOf = (row) => ({
    x: (row.x * scale + x) * unit + e,
    y: (row.y * scale + y) * unit + f,
    halfWidth: row.halfWidth * growth,
    halfHeight: row.halfHeight * growth,
  });
  const holds = (at) => at.x >= left && at.x <= right && at.y >= top && at.y <= bottom;
  return { left, top, right, bottom, unit, growth, boxOf, holds };
}

// A spider's line as pairs of points. A missing value leaves a gap, and a lone value is a dot.
export function segmentsOf(row, screen) {
  const center = screen.boxOf(row);
  const points = row.panel.tips[row.index].map(([x, y]) =>
    x === null ? null : { x: center.x + x * screen.growth, y: center.y + y * screen.growth }
  );
  return points.flatMap((
    from,
    i,
  ) => (from ? [[from, points[(i + 1) % points.length] ?? from]] : []));
}

function distanceToSegment(at, [from, to]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(at.x - from.x - share * dx, at.y - from.y - share * dy);
}

// Infinite unless the point is on the row.
function distanceTo(row, screen, at) {
  if (row.panel.tips) {
    const least = Math.min(...segmentsOf(row, screen).map((each) => distanceToSegment(at, each)));
    return least <= REACH ? least : Infinity;
  }
  const box = screen.boxOf(row);
  const across = (at.x - box.x) / Math.max(box.halfWidth, REACH);
  const down = (at.y - box.y) / Math.max(box.halfHeight, REACH);
  return across ** 4 + down ** 4 <= 1 ? Math.hypot(at.x - box.x, at.y - box.y) : Infinity;
}

export const panelAt = (at) => shownPanels().findLast((panel) => onScreen(panel).holds(at));

// The nearest of the lit rows.
export function rowAt(at) {
  let [best, least] = [null, Infinity];
  for (const panel of shownPanels()) {
    const screen = onScreen(panel);
    if (!screen.holds(at)) continue;
    for (const row of panel.rows) {
      const distance = row.lit ? distanceTo(row, screen, at) : Infinity;
      if (distance < Infinity && distance <= least) [best, least] = [row, distance];
    }
  }
  return best;
}
