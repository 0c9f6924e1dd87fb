// Which rows are lit: those that match the search and the class that was chosen in a legend.
import { byId, rows, state, view } from "./model.js";
import { drawOverlay } from "./overlay.js";
import { goTo } from "./sheets.js";
import { point } from "./tooltip.js";

const LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const folded = (words) =>
  words.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/./g, (c) => LETTERS[c] ?? c)
    .replace(/\s+/g, " ").trim();

// A class's id has a part for its column and a part for its name.
const columnOf = (id) => id.split("-")[0];
export const legendEntries = [...view.querySelectorAll('[id^="class-"]')].map((node) => ({
  node,
  id: node.id.replace(/^class-[a-z]+-/, ""),
}));

let isolated = null;
let current = -1;

const isExcluded = (id) =>
  Boolean(id && isolated) && id !== isolated && columnOf(id) === columnOf(isolated);

// The whole label matches best, then its start, then the start of a word. 0 is no match.
function matchOf(row, query) {
  row.folded ??= folded(row.label);
  const name = row.folded;
  return [
    name === query,
    name.startsWith(query),
    ` ${name}`.includes(` ${query}`),
    name.includes(query),
  ]
    .filter(Boolean).length;
}

export function filter() {
  const query = folded(byId("search").value);
  for (const row of rows) {
    row.match = query ? matchOf(row, query) : 1;
    row.lit = row.match > 0 && !isExcluded(row.panel.classes?.[row.index]);
    row.node.classList.toggle("dim", !row.lit);
  }
  for (const { node, id } of legendEntries) {
    node.classList.toggle("dim", isExcluded(id));
    if (node.role) node.ariaPressed = id === isolated;
  }
  const lit = rows.filter((row) => row.lit);
  state.found = query ? lit.toSorted((a, b) => b.match - a.match) : [];
  current = -1;
  byId("status").textContent = query || isolated ? `${lit.length} of ${rows.length}` : "";
  point(null);
  if (state.found.length) goTo(state.found[0]);
  drawOverlay();
}

export function stepThroughMatches(step) {
  const count = state.found.length;
  if (!count) return;
  current = (Math.max(current, step < 0 ? 0 : -1) + step + count) % count;
  goTo(state.found[current]);
  point(state.found[current]);
}

export function isolate(id) {
  isolated = isolated === id ? null : id;
  filter();
}
