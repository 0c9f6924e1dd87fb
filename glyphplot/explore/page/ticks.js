// The ticks of a zoomed panel.
import { svgElement } from "./model.js";

export function text(content, x, y, anchor) {
  return Object.assign(svgElement("text", { x, y, "text-anchor": anchor }), {
    textContent: content,
  });
}

export function ticksOf(panel, screen) {
  const [left, top, right, bottom] = panel.box;
  const level = Math.floor(Math.log2(panel.camera.scale));
  const [across, up] = panel.ticks.map((levels) => levels[Math.min(level, levels.length - 1)]);
  const mark = (d) => svgElement("path", { class: "tick", d });
  const found = [];
  let free = -Infinity;
  for (const [share, name] of across.toSorted((a, b) => a[0] - b[0])) {
    const { x } = screen.boxOf({ x: left + share * (right - left) });
    const half = 3.5 * name.length;
    if (x < screen.left || x > screen.right || x - half < free) continue;
    found.push(mark(`M${x} ${screen.bottom}v4`), text(name, x, screen.bottom + 15, "middle"));
    free = x + half;
  }
  for (const [share, name] of up) {
    const { y } = screen.boxOf({ y: bottom - share * (bottom - top) });
    if (y < screen.top || y > screen.bottom) continue;
    found.push(mark(`M${screen.left} ${y}h-4`), text(name, screen.left - 6, y + 4, "end"));
  }
  return found;
}
