// Mouse and fingers: pointing, pinning, dragging, the wheel and pinching.
import { pan, zoom } from "./camera.js";
import { panelAt, rowAt } from "./geometry.js";
import { makeTabStop } from "./keyboard.js";
import { state, view } from "./model.js";
import { togglePin } from "./pins.js";
import { point } from "./tooltip.js";

// A press that moves less than this many pixels is a click, and two within this many ms are one.
const SLOP = 4;
const DOUBLE_CLICK = 400;

const placeOf = (event) => ({ x: event.clientX, y: event.clientY });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const pressed = new Map();
let gesture = null;
let lastClick = {};

function press(event) {
  const at = placeOf(event);
  if (event.isPrimary) pressed.clear();
  if (event.button !== 0) return;
  if (!pressed.size) gesture = { panel: panelAt(at), start: at, moved: false };
  pressed.set(event.pointerId, at);
}

function move(event) {
  const [at, before] = [placeOf(event), pressed.get(event.pointerId)];
  if (!before || !event.buttons || !gesture.panel) return point(rowAt(at), at);
  gesture.moved ||= pressed.size > 1 || apart(at, gesture.start) > SLOP;
  if (!gesture.moved) return;
  point(null);
  const other = [...pressed.values()].find((each) => each !== before);
  if (other) zoom(gesture.panel, apart(at, other) / (apart(before, other) || 1), other);
  else pan(gesture.panel, at.x - before.x, at.y - before.y);
  pressed.set(event.pointerId, at);
}

// A first tap shows the values, and a second pins the row.
function release(event) {
  if (!pressed.delete(event.pointerId) || gesture.moved || event.target.closest(".class")) return;
  const at = placeOf(event);
  const row = rowAt(at);
  if (event.pointerType === "touch" && row !== state.pointed) return point(row, at);
  if (!row || (row === lastClick.row && event.timeStamp - lastClick.time < DOUBLE_CLICK)) return;
  lastClick = { row, time: event.timeStamp };
  makeTabStop(row);
  togglePin(row);
}

function wheel(event) {
  const panel = panelAt(placeOf(event));
  // With nothing left to zoom out of, the wheel scrolls the page or the notebook.
  if (!panel || (panel.camera.scale === 1 && event.deltaY > 0)) return;
  event.preventDefault();
  point(null);
  zoom(panel, Math.exp(-event.deltaY / 400), placeOf(event));
}

// Outside the panels a pinch is the browser's, and so enlarges the key.
function touch(event) {
  if (panelAt(placeOf(event.touches[0])) && !event.target.closest(".class")) event.preventDefault();
}

export function listenToPointers() {
  view.addEventListener("pointerdown", press);
  view.addEventListener("pointermove", move);
  view.addEventListener("pointerup", release);
  view.addEventListener("pointerleave", (event) => event.pointerType === "touch" || point(null));
  view.addEventListener("wheel", wheel, { passive: false });
  view.addEventListener("touchstart", touch, { passive: false });
}
