"use strict";
// Users' text reaches the document only through textContent and attributes, never as markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const [view, sheet, tip, search] = ["view", "sheet", "tip", "search"].map(byId);
const picture = sheet.querySelector("svg");
const glyphs = data.labels.map((_, row) => byId(`row-${row}`));
const drawn = glyphs.flatMap((glyph, row) => (glyph ? [row] : []));
const pinned = new Set();
let isolated = null;
let pointed = null;

function svgElement(name, attributes = {}) {
  const element = document.createElementNS(picture.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function rowOf(event) {
  const glyph = event.target.closest(".row");
  return glyph ? Number(glyph.id.slice("row-".length)) : null;
}

// Highlights live in a picture of their own, so that pointing never repaints the glyphs.
const overlay = svgElement("svg", { id: "overlay", viewBox: picture.getAttribute("viewBox") });
const boxes = glyphs.map((glyph) => glyph?.getBBox());

function highlight(row) {
  const group = svgElement("g", { class: row === pointed ? "pointed" : "pinned" });
  if (data.outlines) {
    for (const path of glyphs[row].querySelectorAll("path")) {
      group.append(svgElement("path", { d: path.getAttribute("d") }));
    }
  } else {
    const { x, y, width, height } = boxes[row];
    const pad = 0.05 * height;
    const box = { x: x - pad, y: y - pad, width: width + 2 * pad, height: height + 2 * pad };
    group.append(svgElement("rect", { ...box, rx: 3 * pad }));
  }
  return group;
}

function drawHighlights() {
  const rows = new Set(pointed === null ? pinned : [...pinned, pointed]);
  overlay.replaceChildren(...[...rows].map(highlight));
}

// Tooltips and pins

function tableOf(rows) {
  const table = document.createElement("table");
  const addLine = (section, heading, texts, tag) => {
    const line = section.insertRow();
    [heading, ...texts].forEach((text, i) => {
      line.appendChild(document.createElement(i ? tag : "th")).textContent = text;
    });
  };
  addLine(table.createTHead(), "", rows.map((row) => data.labels[row]), "th");
  const body = table.createTBody();
  data.names.forEach((name, i) => addLine(body, name, rows.map((row) => data.values[row][i]), "td"));
  return table;
}

function point(row, x, y) {
  if (row !== pointed) {
    pointed = row;
    tip.hidden = row === null;
    if (row !== null) tip.replaceChildren(tableOf([row]));
    drawHighlights();
  }
  if (row === null) return;
  const left = x + 14 + tip.offsetWidth < innerWidth ? x + 14 : x - 14 - tip.offsetWidth;
  tip.style.left = `${Math.max(0, left)}px`;
  tip.style.top = `${Math.max(0, Math.min(y + 14, innerHeight - tip.offsetHeight - 4))}px`;
}

function togglePin(row) {
  if (!pinned.delete(row)) pinned.add(row);
  const rows = [...pinned];
  const table = tableOf(rows);
  rows.forEach((each, i) => {
    const button = table.tHead.rows[0].cells[i + 1].appendChild(document.createElement("button"));
    button.textContent = "×";
    button.setAttribute("aria-label", `Unpin ${data.labels[each]}`);
    button.addEventListener("click", () => togglePin(each));
  });
  byId("pins").replaceChildren(table);
  byId("pins").hidden = !rows.length;
  drawHighlights();
}

// Search and classes

const classEntries = [...picture.querySelectorAll('[id^="class-"]')].map((element) => ({
  element,
  code: Number(element.id.replace(/^class-[a-z]+-/, "")),
}));

function matches(row) {
  const named = data.labels[row].toLowerCase().includes(search.value.trim().toLowerCase());
  return named && (isolated === null || data.classes[row] === isolated);
}

function filter() {
  for (const row of drawn) glyphs[row].classList.toggle("dim", !matches(row));
  for (const { element, code } of classEntries) {
    element.classList.toggle("dim", isolated !== null && code !== isolated);
  }
  const active = search.value.trim() || isolated !== null;
  byId("status").textContent = active ? `${drawn.filter(matches).length} of ${drawn.length}` : "";
}

function isolate(code) {
  isolated = isolated === code ? null : code;
  filter();
}

// Zoom and pan

const camera = { x: 0, y: 0, scale: 1 };
let settling;
let drag = null;

function moveCamera(x, y, scale = camera.scale) {
  camera.scale = scale;
  camera.x = Math.min(0, Math.max(x, view.clientWidth * (1 - scale)));
  camera.y = Math.min(0, Math.max(y, view.clientHeight * (1 - scale)));
  sheet.classList.add("moving");
  sheet.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${scale})`;
  clearTimeout(settling);
  settling = setTimeout(() => sheet.classList.remove("moving"), 250);
}

function zoom(factor, x = view.clientWidth / 2, y = view.clientHeight / 2) {
  const scale = Math.min(40, Math.max(1, camera.scale * factor));
  const change = scale / camera.scale;
  moveCamera(x - (x - camera.x) * change, y - (y - camera.y) * change, scale);
}

// Keyboard: the glyphs are one tab stop, and the arrows move among them.

const STEPS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };

function neighbour(row, [across, down]) {
  const candidates = drawn.filter((each) => each === row || matches(each));
  if (data.outlines) return candidates[candidates.indexOf(row) + across + down] ?? row;
  const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [x0, y0] = centre(boxes[row]);
  const cost = (each) => {
    const [x, y] = centre(boxes[each]);
    const ahead = (x - x0) * across + (y - y0) * down;
    const aside = Math.abs((x - x0) * down - (y - y0) * across);
    return ahead > 0.3 * aside && ahead > 0.25 * boxes[row].width ? ahead + 3 * aside : Infinity;
  };
  return candidates.reduce((best, each) => (cost(each) < cost(best) ? each : best), row);
}

function focusOn(row) {
  picture.querySelector('.row[tabindex="0"]')?.setAttribute("tabindex", -1);
  glyphs[row].setAttribute("tabindex", 0);
  const frame = view.getBoundingClientRect();
  const box = glyphs[row].getBoundingClientRect();
  const x = Math.max(0, frame.left - box.left) + Math.min(0, frame.right - box.right);
  const y = Math.max(0, frame.top - box.top) + Math.min(0, frame.bottom - box.bottom);
  if (x || y) moveCamera(camera.x + x, camera.y + y);
  glyphs[row].focus({ preventScroll: true });
}

// Wiring

sheet.append(overlay);
picture.classList.toggle("outlines", data.outlines);
for (const row of drawn) {
  const glyph = glyphs[row];
  glyph.classList.add("row");
  glyph.setAttribute("tabindex", row === drawn[0] ? 0 : -1);
  glyph.setAttribute("role", "button");
  glyph.setAttribute("aria-label", data.labels[row]);
  glyph.setAttribute("aria-describedby", "tip");
  // A hairline is hard to point at.
  const line = data.outlines && glyph.querySelector("path");
  if (line) glyph.append(svgElement("path", { class: "target", d: line.getAttribute("d") }));
}
for (const { element, code } of data.classes ? classEntries : []) {
  element.classList.add("class");
  element.addEventListener("click", () => isolate(code));
  element.addEventListener("keydown", (event) => event.key === "Enter" && isolate(code));
  if (element.id.startsWith("class-name")) element.setAttribute("tabindex", 0);
}

view.addEventListener("pointerdown", (event) => {
  drag = { x: event.clientX, y: event.clientY, from: { ...camera }, moved: false };
});
view.addEventListener("pointermove", (event) => {
  if (drag && event.buttons) {
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    drag.moved ||= Math.hypot(x, y) > 4;
    if (drag.moved) {
      point(null);
      moveCamera(drag.from.x + x, drag.from.y + y);
      return;
    }
  }
  point(rowOf(event), event.clientX, event.clientY);
});
view.addEventListener("pointerleave", () => point(null));
view.addEventListener("click", (event) => {
  if (!drag?.moved && rowOf(event) !== null) togglePin(rowOf(event));
  drag = null;
});
view.addEventListener("wheel", (event) => {
  // With nothing left to zoom out of, the wheel scrolls the notebook around the plot.
  if (camera.scale === 1 && event.deltaY > 0) return;
  event.preventDefault();
  const frame = view.getBoundingClientRect();
  point(null);
  zoom(Math.exp(-event.deltaY / 400), event.clientX - frame.left, event.clientY - frame.top);
}, { passive: false });
view.addEventListener("focusin", (event) => {
  const box = event.target.getBoundingClientRect();
  if (event.target.matches(":focus-visible")) point(rowOf(event), box.right - 8, box.top - 14);
});
view.addEventListener("focusout", () => point(null));
view.addEventListener("keydown", (event) => {
  const row = rowOf(event);
  if (row === null) return;
  if (event.key in STEPS) focusOn(neighbour(row, STEPS[event.key]));
  else if (event.key === "Enter" || event.key === " ") togglePin(row);
  else if (event.key === "Escape") point(null);
  else return;
  event.preventDefault();
});
search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  const first = drawn.find(matches);
  if (event.key === "Enter" && first !== undefined) focusOn(first);
});
byId("zoom-in").addEventListener("click", () => zoom(1.6));
byId("zoom-out").addEventListener("click", () => zoom(1 / 1.6));
byId("reset").addEventListener("click", () => {
  [search.value, isolated] = ["", null];
  filter();
  moveCamera(0, 0, 1);
});
