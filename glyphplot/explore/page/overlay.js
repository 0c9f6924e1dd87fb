// Highlights, labels and ticks, in a picture of their own so that pointing never repaints glyphs.
import { onScreen, segmentsOf } from "./geometry.js";
import { byId, shownPanels, state, svgElement } from "./model.js";
import { text, ticksOf } from "./ticks.js";

const MOST_RINGED = 100;
const MOST_LABELS = 400;
// In pixels.
const SMALLEST_RING = 14;
const LETTER = 6.2;
const LINE = 13;

function highlight(row, screen, kind) {
  if (row.panel.tips) {
    const steps = segmentsOf(row, screen).map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`);
    return svgElement("path", { class: kind, d: steps.join("") });
  }
  const box = screen.boxOf(row);
  const least = kind === "found" ? SMALLEST_RING : 0;
  const [across, up] = [box.halfWidth, box.halfHeight].map((half) =>
    Math.max(1.05 * half + 1, least)
  );
  const place = { x: box.x - across, y: box.y - up, width: 2 * across, height: 2 * up };
  return svgElement("rect", { class: kind, ...place, rx: 0.3 * up });
}

// A label under each lit glyph in view, where it covers no other.
function labelsOf(panel, screen) {
  const seen = panel.rows.filter((row) => row.lit && screen.holds(screen.boxOf(row)));
  const placed = [];
  for (const row of seen.length <= MOST_LABELS ? seen : []) {
    const box = screen.boxOf(row);
    const most = panel.inCells ? Math.max(Math.floor((2.4 * box.halfHeight) / LETTER), 6) : 24;
    const name = row.label.length > most ? `${row.label.slice(0, most - 1)}…` : row.label;
    const label = {
      name,
      x: box.x,
      y: box.y + box.halfHeight + LINE,
      half: (name.length * LETTER) / 2,
    };
    const covers = (other) =>
      Math.abs(other.x - label.x) < other.half + label.half && Math.abs(other.y - label.y) < LINE;
    if (screen.holds(label) && !placed.some(covers)) placed.push(label);
  }
  return placed.map(({ name, x, y }) => text(name, x, y, "middle"));
}

function overlayOf(panel) {
  const screen = onScreen(panel);
  const marks = (some, kind) =>
    some
      .filter((row) => row?.panel === panel && (panel.tips || screen.holds(screen.boxOf(row))))
      .map((row) => highlight(row, screen, kind));
  const { left, top, right, bottom } = screen;
  const [x, y, width, height] = [left - 2, top - 2, right - left + 4, bottom - top + 4];
  // A nested picture clips what it holds.
  const inside = svgElement("svg", {
    x,
    y,
    width,
    height,
    viewBox: [x, y, width, height].join(" "),
  });
  const isZoomed = panel.camera.scale > 1;
  inside.append(
    ...(isZoomed && panel.labelled ? labelsOf(panel, screen) : []),
    ...marks(state.found.length <= MOST_RINGED ? state.found : [], "found"),
    ...marks([...state.pinned], "pinned"),
    ...marks([state.pointed], "pointed"),
  );
  return [inside, ...(isZoomed && panel.ticks ? ticksOf(panel, screen) : [])];
}

export function drawOverlay() {
  byId("overlay").replaceChildren(...shownPanels().flatMap(overlayOf));
}
