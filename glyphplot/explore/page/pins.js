// Pinned rows: a table under the plot, which can be copied.
import { byId, document, element, state } from "./model.js";
import { drawOverlay } from "./overlay.js";

// A line of headings, and a line for each row. Panels may have different columns.
function pinnedLines() {
  const pinned = [...state.pinned];
  const names = [];
  for (const { panel } of pinned) {
    names.push(...panel.names.filter((name) => !names.includes(name)));
  }
  const valuesOf = ({ panel, index }) =>
    names.map((name) => panel.values[index][panel.names.indexOf(name)] ?? "");
  return [["", ...names], ...pinned.map((row) => [row.label, ...valuesOf(row)])];
}

function drawPins() {
  const [headings, ...lines] = pinnedLines();
  const table = element("table");
  table.createTHead().insertRow().append(...headings.map((name) => element("th", name)));
  const body = table.createTBody();
  [...state.pinned].forEach((row, i) => {
    const [label, ...values] = lines[i];
    const button = element("button", "×");
    button.setAttribute("aria-label", `Unpin ${label}`);
    button.addEventListener("click", () => togglePin(row));
    const heading = element("th", label);
    heading.prepend(button);
    body.insertRow().append(heading, ...values.map((value) => element("td", value)));
  });
  byId("pins").replaceChildren(table);
  byId("pin-count").textContent = `${lines.length} pinned`;
  byId("drawer").hidden = !lines.length;
  drawOverlay();
}

export function togglePin(row) {
  if (!state.pinned.delete(row)) state.pinned.add(row);
  drawPins();
}

export function clearPins() {
  state.pinned.clear();
  drawPins();
}

// A spreadsheet would run a cell that starts like a formula, and split one that holds a break.
function asCell(content) {
  const isNumber = /^-?[\d,]*\.?\d+(e-?\d+)?$/.test(content);
  const safe = !isNumber && /^\s*[=+\-@]/.test(content) ? `'${content}` : content;
  return /["\t\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

// Unlike the clipboard API, the copy command also works in a notebook's sandboxed frame.
export function copyPins() {
  const write = (event) => {
    const table = pinnedLines().map((line) => line.map(asCell).join("\t"));
    event.clipboardData.setData("text/plain", table.join("\n"));
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
}
