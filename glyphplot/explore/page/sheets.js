// The pages of a plot, one at a time.
import { bringIntoView } from "./camera.js";
import { byId, sheets, state } from "./model.js";
import { sortShown } from "./sorting.js";
import { point } from "./tooltip.js";

export function showSheet(number) {
  state.sheet = (number + sheets.length) % sheets.length;
  sheets.forEach((sheet, i) => (sheet.hidden = i !== state.sheet));
  byId("page-number").textContent = `${state.sheet + 1} of ${sheets.length}`;
  point(null);
  sortShown();
}

export function goTo(row) {
  if (row.panel.sheet !== state.sheet) showSheet(row.panel.sheet);
  bringIntoView(row);
}
