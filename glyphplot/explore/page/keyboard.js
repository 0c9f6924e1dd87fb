// Each panel is one tab stop. Left and right pass through all its lit rows; up and down go by place.
import { rows, view } from "./model.js";
import { togglePin } from "./pins.js";
import { goTo } from "./sheets.js";
import { readingOrder } from "./sorting.js";
import { point } from "./tooltip.js";

const STEPS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };
const rowOfNode = new Map(rows.map((row) => [row.node, row]));

function neighbour(row, [across, down]) {
  const { panel } = row;
  const candidates = panel.rows.filter((each) => each.lit || each === row);
  if (across || panel.tips) {
    candidates.sort(panel.inCells ? readingOrder : (a, b) => a.x - b.x);
    return candidates[candidates.indexOf(row) + across + down] ?? row;
  }
  const cost = (
    { x, y },
  ) => ((y - row.y) * down > 0 ? (y - row.y) * down + 3 * Math.abs(x - row.x) : Infinity);
  return candidates.reduce((best, each) => (cost(each) < cost(best) ? each : best), row);
}

export function makeTabStop(row) {
  row.panel.tabStop?.node.setAttribute("tabindex", -1);
  row.panel.tabStop = row;
  row.node.setAttribute("tabindex", 0);
}

export function listenToKeys() {
  view.addEventListener("focusin", ({ target }) => {
    const row = rowOfNode.get(target);
    if (!row || !target.matches(":focus-visible")) return;
    makeTabStop(row);
    goTo(row);
    point(row);
  });
  view.addEventListener("focusout", () => point(null));
  view.addEventListener("keydown", (event) => {
    const row = rowOfNode.get(event.target);
    if (!row) return;
    if (event.key in STEPS) neighbour(row, STEPS[event.key]).node.focus({ preventScroll: true });
    else if (event.key === "Enter" || event.key === " ") togglePin(row);
    else if (event.key === "Escape") point(null);
    else return;
    event.preventDefault();
  });
}
