// The tooltip. It keeps to the screen, and always has the lines that are not features.
import { onScreen } from "./geometry.js";
import { byId, element, root, state, view } from "./model.js";
import { drawOverlay } from "./overlay.js";

const tip = byId("tip");
// In pixels.
const GAP = 12;
const MARGIN = 4;
const COLUMN_WIDTH = 210;
const TIP_LINE = 20;

function linesTable(lines) {
  const table = element("table");
  const body = table.createTBody();
  for (const [name, value] of lines) {
    body.insertRow().append(element("th", name), element("td", value));
  }
  return table;
}

function fill(row, room) {
  const { names, values, features } = row.panel;
  const lines = names.map((name, i) => [name, values[row.index][i]]);
  const others = lines.slice(features).filter(([, value]) => value);
  const mostColumns = Math.max(1, Math.floor(root.clientWidth / COLUMN_WIDTH));
  for (
    let depth = Math.max(1, Math.floor(room / TIP_LINE) - others.length - 2);
    depth >= 0;
    depth--
  ) {
    const shown = Math.min(features, depth * mostColumns);
    const each = Math.ceil(shown / Math.ceil(shown / depth));
    const columns = element("div");
    for (let start = 0; start < shown; start += each) {
      columns.append(linesTable(lines.slice(start, Math.min(start + each, shown))));
    }
    tip.replaceChildren(element("b", row.label), columns);
    if (shown < features) {
      tip.append(element("p", `and ${features - shown} more: pin it to see all`));
    }
    if (others.length) tip.append(linesTable(others));
    if (tip.offsetHeight <= room) return;
  }
}

// Beside a box if there is room, and else under or over it.
function place(row, { x, y, halfWidth, halfHeight }, isNew) {
  if (isNew) fill(row, root.clientHeight - 2 * MARGIN);
  const width = root.clientWidth;
  const fits = (left) => left >= MARGIN && left + tip.offsetWidth <= width - MARGIN;
  let left = [x + halfWidth + GAP, x - halfWidth - GAP - tip.offsetWidth].find(fits);
  let top = Math.min(y - halfHeight, root.clientHeight - tip.offsetHeight - MARGIN);
  if (left === undefined) {
    const [over, under] = [
      y - halfHeight - GAP - MARGIN,
      root.clientHeight - y - halfHeight - GAP - MARGIN,
    ];
    fill(row, Math.max(over, under, root.clientHeight / 3));
    left = Math.min(x - tip.offsetWidth / 2, width - tip.offsetWidth - MARGIN);
    top = (under >= over ? root.clientHeight - under : MARGIN + over - tip.offsetHeight) -
      (under >= over ? MARGIN : 0);
    top = Math.min(top, root.clientHeight - tip.offsetHeight - MARGIN);
  }
  tip.style.left = `${Math.max(MARGIN, left)}px`;
  tip.style.top = `${Math.max(MARGIN, top)}px`;
}

// Show a row's tooltip, or none. On a spider it goes by the pointer, if that is given.
export function point(row, at) {
  const isNew = row !== state.pointed;
  state.pointed = row;
  tip.hidden = !row;
  view.classList.toggle("pointing", Boolean(row));
  if (isNew) drawOverlay();
  if (!row) return;
  const box = onScreen(row.panel).boxOf(row);
  const isLarge = row.panel.tips || box.halfWidth > root.clientWidth / 6;
  place(row, at && isLarge ? { ...at, halfWidth: 0, halfHeight: 0 } : box, isNew);
}
