// Sorting a grid: rows change places within their block, and take their labels along.
import { placeRow } from "./camera.js";
import { byId, panels, shownPanels } from "./model.js";
import { drawOverlay } from "./overlay.js";

const collator = new Intl.Collator(undefined, { numeric: true });
export const readingOrder = (a, b) => a.y - b.y || a.x - b.x;

// The options' values: none, the label, or a column's place in this list.
export const sortColumns = [
  ...new Set(panels.flatMap(({ ranks }) => ranks?.map(([name]) => name) ?? [])),
];

// A label belongs to the nearest glyph above it.
function findLabels(panel) {
  for (const row of panel.rows) row.labelNodes = [];
  for (const node of panel.node.querySelectorAll('[id^="labels_"] > *')) {
    const { x, y, width } = node.getBBox();
    const gap = (
      { home },
    ) => (home.y < y ? 2 * Math.abs(x + width / 2 - home.x) + y - home.y : Infinity);
    panel.rows.reduce((best, row) => (gap(row) < gap(best) ? row : best)).labelNodes.push(node);
  }
}

function comparison(panel, choice, sign) {
  if (choice === "label") return (a, b) => sign * collator.compare(a.label, b.label);
  const ranks = choice && panel.ranks.find(([name]) => name === sortColumns[choice])?.[1];
  if (!ranks) return () => 0;
  const key = (
    { index },
  ) => (ranks[index] === null ? Number.MAX_SAFE_INTEGER : sign * ranks[index]);
  return (a, b) => key(a) - key(b);
}

function sortPanel(panel, compare) {
  if (!panel.rows[0].labelNodes) findLabels(panel);
  const inOrder = panel.rows.toSorted((a, b) => readingOrder(a.home, b.home));
  for (const block of Map.groupBy(inOrder, ({ index }) => panel.blocks[index]).values()) {
    block.toSorted(compare).forEach((row, i) => {
      Object.assign(row, block[i].home);
      placeRow(row);
      const shift = `translate(${row.x - row.home.x}px, ${row.y - row.home.y}px)`;
      for (const node of row.labelNodes) node.style.transform = shift;
    });
  }
}

export function sortShown() {
  const choice = byId("sort").value;
  const sign = byId("reverse").ariaPressed === "true" ? -1 : 1;
  for (const panel of shownPanels()) {
    const wasSorted = panel.rows[0]?.labelNodes;
    if (panel.ranks && (choice || wasSorted)) sortPanel(panel, comparison(panel, choice, sign));
  }
  drawOverlay();
}
