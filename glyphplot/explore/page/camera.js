// Zooming and panning. Only what lies in a panel's data space moves; its guides stay.
import { onScreen, shrinkOf } from "./geometry.js";
import { svgElement } from "./model.js";
import { drawOverlay } from "./overlay.js";

const MOST_ZOOM = 40;
const STAYS = '[id^="fixed-"], [id^="sidebar_"], .window';

// Put each run of an Axes' moving children in a group that can be transformed, and clip that.
function openWindows(panel) {
  const [x, y, right, bottom] = panel.box;
  const clip = svgElement("clipPath", { id: `window-${panel.firstId}` });
  clip.append(svgElement("rect", { x, y, width: right - x, height: bottom - y }));
  let stage = null;
  for (const child of [...panel.axes.children]) {
    if (child.matches(STAYS)) {
      stage = null;
      continue;
    }
    if (!stage) {
      const frame = svgElement("g", { class: "window", "clip-path": `url(#${clip.id})` });
      stage = frame.appendChild(svgElement("g"));
      child.before(frame);
    }
    stage.append(child);
  }
  panel.node.ownerSVGElement.append(clip);
}

export function placeRow(row) {
  const { x, y } = row.home;
  const moved = `translate(${row.x}px, ${row.y}px)`;
  row.node.style.transform = `${moved} scale(var(--shrink)) translate(${-x}px, ${-y}px)`;
}

export function moveCamera(panel, x, y, scale = panel.camera.scale) {
  const [left, top, right, bottom] = panel.box;
  if (!panel.hasMoved) {
    openWindows(panel);
    panel.hasMoved = true;
    if (!panel.inCells) panel.rows.forEach(placeRow);
  }
  const within = (at, start, end) => Math.min(start * (1 - scale), Math.max(at, end * (1 - scale)));
  const camera = Object.assign(panel.camera, {
    x: within(x, left, right),
    y: within(y, top, bottom),
    scale,
  });
  for (const stage of panel.axes.querySelectorAll(":scope > .window > g")) {
    stage.setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${scale})`);
  }
  panel.node.style.setProperty("--shrink", shrinkOf(panel));
  panel.axes.classList.toggle("zoomed", scale > 1);
  drawOverlay();
}

// Move by so many pixels.
export function pan(panel, across, down) {
  const { unit } = onScreen(panel);
  if (panel.camera.scale > 1) {
    moveCamera(panel, panel.camera.x + across / unit, panel.camera.y + down / unit);
  }
}

// Zoom about a point on the screen, or about the panel's middle.
export function zoom(panel, factor, at) {
  const { left, top, right, bottom, unit } = onScreen(panel);
  const x = panel.box[0] + ((at?.x ?? (left + right) / 2) - left) / unit;
  const y = panel.box[1] + ((at?.y ?? (top + bottom) / 2) - top) / unit;
  const camera = panel.camera;
  const scale = Math.min(MOST_ZOOM, Math.max(1, camera.scale * factor));
  const change = scale / camera.scale;
  moveCamera(panel, x - (x - camera.x) * change, y - (y - camera.y) * change, scale);
}

export function bringIntoView(row) {
  const { left, top, right, bottom, boxOf } = onScreen(row.panel);
  const { x, y, halfWidth, halfHeight } = boxOf(row);
  const isWhole = x - halfWidth >= left && x + halfWidth <= right && y - halfHeight >= top &&
    y + halfHeight <= bottom;
  if (!isWhole && !row.panel.tips) pan(row.panel, (left + right) / 2 - x, (top + bottom) / 2 - y);
}
