// The Block half of the page.

import { recalled, remember } from "../address.js";
import { report } from "../messages.js";
import {
  arrowOf,
  element,
  enable,
  onLoad,
  onStroke,
  onUndo,
  type Place,
  placeOf,
  within,
} from "../page.js";
import {
  between,
  cleared,
  type Floor,
  painted,
  pasted,
  resized,
  restored,
  written,
} from "./floor.js";
import { board, draw, sizeOf } from "./view.js";

const FIRST =
  "b...HH..../....HH..../........../...H....../.......HH./HH.....HH./HH....$.../........../..HH....../b.HH.....b";

const sides = [element("floor-rows"), element("floor-columns")];
const brushes = element<HTMLFormElement>("brushes");
const brush = brushes.elements.namedItem("brush") as RadioNodeList;
const fail = (error: unknown): void => report(element("floor-error"), error);

/** The last is on show. Cells that a smaller size hides stay in `whole` until the next other edit. */
const edits: { floor: Floor; whole: Floor }[] = [];
let cursor: Place = [0, 0];

const now = (): (typeof edits)[0] => edits[edits.length - 1];

/** Gives the cell at the cursor. */
function show(): HTMLElement {
  const { floor } = now();
  cursor = within(cursor, sizeOf(floor));
  sizeOf(floor).forEach((side, at) => (sides[at].value = String(side)));
  enable(element("unpaint"), edits.length > 1, element("verdict"));
  remember({ floor: written(floor), brush: brush.value });
  return draw(floor, cursor);
}

/** An edit that changes nothing is no step to undo. */
function change(floor: Floor, whole = floor): void {
  if (!edits.length || written(floor) !== written(now().floor)) edits.push({ floor, whole });
  show();
}

onStroke(board, (down) => {
  const before = now().floor;
  const stroke = [within(placeOf(down, board, sizeOf(before)), sizeOf(before))];
  const steps = edits.length;
  const paint = (floor: Floor): void => {
    edits.splice(steps);
    cursor = stroke[0];
    change(floor);
  };
  // A finger may be about to scroll.
  if (down.pointerType !== "touch") paint(painted(before, stroke, brush.value));
  return {
    move(event) {
      stroke.push(...between(stroke[stroke.length - 1], placeOf(event, board, sizeOf(before))));
      paint(painted(before, stroke, brush.value));
    },
    end(isCancelled) {
      if (isCancelled) paint(before);
      else show().focus({ preventScroll: true });
    },
  };
});

// A click with no pointer is from a key, or from a screen reader.
board.onclick = (event) => {
  const [at, { floor }] = [[...board.children].indexOf(event.target as Element), now()];
  if (event.detail || at < 0) return;
  cursor = [Math.floor(at / floor[0].length), at % floor[0].length];
  change(painted(floor, [cursor], brush.value));
};
board.onkeydown = (event) => {
  const arrow = arrowOf(event);
  if (!arrow) return;
  event.preventDefault();
  cursor = [cursor[0] + arrow[0], cursor[1] + arrow[1]];
  show().focus();
};
for (const side of sides) {
  side.onchange = () => {
    const [{ whole }, size] = [now(), sides.map(({ value }) => Number(value)) as Place];
    if (sides.every((side) => side.reportValidity())) change(resized(whole, size), whole);
  };
}
brushes.onchange = show;
element("clear").onclick = () => change(cleared(now().floor));
onUndo(element("unpaint"), () => {
  const hasFocus = board.contains(document.activeElement);
  if (edits.length > 1) edits.pop();
  const cell = show();
  if (hasFocus) cell.focus();
});
onLoad(element("paste-floor"), (text) => change(pasted(text)), fail);

const first = restored(recalled("floor") || FIRST);
if (!first) fail(new Error("The block board in this address is damaged, so here is another."));
brush.value = recalled("brush");
change(first ?? pasted(FIRST));
