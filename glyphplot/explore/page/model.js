// The panels and their rows, and what the reader has done with them.
// Users' text reaches the document only through textContent and attributes, never as markup.

export const { document } = globalThis;
export const root = document.documentElement;
export const byId = (id) => document.getElementById(id);
export const view = byId("view");
export const sheets = [...view.querySelectorAll(".sheet")];
export const state = { sheet: 0, pointed: null, pinned: new Set(), found: [] };

export function element(name, text = "") {
  return Object.assign(document.createElement(name), { textContent: text });
}

export function svgElement(name, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

function readRow(panel, index) {
  const [x, y] = panel.centers[index];
  const [halfWidth, halfHeight] = panel.extents[index];
  const node = byId(`row-${panel.firstId + index}`);
  const label = panel.labels[index];
  return { panel, index, node, label, x, y, home: { x, y }, halfWidth, halfHeight, lit: true };
}

function readPanel(panel) {
  panel.node = byId(`panel-${panel.firstId}`);
  panel.axes = panel.node.parentNode;
  panel.rows = panel.labels.map((_, index) => readRow(panel, index)).filter((row) => row.node);
  return panel;
}

export const panels = JSON.parse(byId("data").textContent).map(readPanel);
export const rows = panels.flatMap((panel) => panel.rows);
export const shownPanels = () => panels.filter((panel) => panel.sheet === state.sheet);

// Panels in one Axes share its camera.
const cameras = new Map(panels.map((panel) => [panel.axes, { x: 0, y: 0, scale: 1 }]));
for (const panel of panels) panel.camera = cameras.get(panel.axes);
