// Wiring the page's elements to what they do.
import { moveCamera, zoom } from "./camera.js";
import { filter, isolate, legendEntries, stepThroughMatches } from "./filter.js";
import { listenToKeys, makeTabStop } from "./keyboard.js";
import { byId, element, panels, rows, sheets, shownPanels, state } from "./model.js";
import { drawOverlay } from "./overlay.js";
import { clearPins, copyPins, togglePin } from "./pins.js";
import { listenToPointers } from "./pointer.js";
import { showSheet } from "./sheets.js";
import { readingOrder, sortColumns, sortShown } from "./sorting.js";
import { point } from "./tooltip.js";

const ZOOM_STEP = 1.6;
const on = (id, type, action) => byId(id).addEventListener(type, action);

for (const { node, label } of rows) {
  node.classList.add("row");
  node.setAttribute("tabindex", -1);
  node.setAttribute("role", "button");
  node.setAttribute("aria-label", label);
  node.setAttribute("aria-describedby", "tip");
}
for (const panel of panels.filter((each) => each.rows.length)) {
  makeTabStop(panel.inCells ? panel.rows.toSorted(readingOrder)[0] : panel.rows[0]);
}
for (const { node, id } of legendEntries) {
  node.classList.add("class");
  node.addEventListener("click", () => isolate(id));
  if (!node.id.startsWith("class-name")) continue;
  node.setAttribute("tabindex", 0);
  node.setAttribute("role", "button");
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    isolate(id);
  });
}

function zoomAll(factor) {
  point(null);
  const byCamera = new Map(shownPanels().map((panel) => [panel.camera, panel]));
  for (const panel of byCamera.values()) zoom(panel, factor);
}

function reset() {
  byId("search").value = byId("sort").value = "";
  isolate(null);
  sortShown();
  for (const panel of panels.filter((each) => each.hasMoved)) moveCamera(panel, 0, 0, 1);
}

const option = (name, value) => Object.assign(element("option", name), { value });
byId("sort").append(option("label", "label"), ...sortColumns.map(option));
byId("sorting").hidden = !panels.some((panel) => panel.ranks);
byId("paging").hidden = sheets.length < 2;
if (sheets.length > 1) byId("sort").options[0].textContent = "Sort page by…";

on("search", "input", filter);
on("search", "keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.ctrlKey && state.pointed) togglePin(state.pointed);
  else stepThroughMatches(event.shiftKey ? -1 : 1);
});
on("sort", "change", sortShown);
on("reverse", "click", ({ currentTarget }) => {
  currentTarget.ariaPressed = currentTarget.ariaPressed !== "true";
  sortShown();
});
on("previous", "click", () => showSheet(state.sheet - 1));
on("next", "click", () => showSheet(state.sheet + 1));
on("zoom-in", "click", () => zoomAll(ZOOM_STEP));
on("zoom-out", "click", () => zoomAll(1 / ZOOM_STEP));
on("reset", "click", reset);
on("copy", "click", copyPins);
on("clear", "click", clearPins);
addEventListener("resize", drawOverlay);
addEventListener("scroll", drawOverlay);
listenToKeys();
listenToPointers();
showSheet(0);
