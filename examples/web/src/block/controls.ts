// The Block half of the page.

import { recalled, remember } from "../address.js";
import {
  arrowOf,
  element,
  enable,
  onLoad,
  onStroke,
  onUndo,
  type Place,
  placeOf,
  report,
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
const fail = (error: unknown): void => report("floor-error", error);

/** The last is on show. A `size` smaller than the `whole` hides cells, and no edit loses them. */
const edits: { whole: Floor; size: Place }[] = [];
let cursor: Place = [0, 0];

const now = (): (typeof edits)[0] => edits[edits.length - 1];

/** Gives the cell at the cursor. */
function show(): HTMLElement {
  const { whole, size } = now();
  const floor = resized(whole, size);
  cursor = cursor.map((at, axis) => Math.max(0, Math.min(at, size[axis] - 1))) as Place;
  size.forEach((side, at) => (sides[at].value = String(side)));
  enable(element("unpaint"), edits.length > 1, element("verdict"));
  remember({ floor: written(floor), brush: brush.value });
  return draw(floor, cursor);
}

/** An edit that changes nothing is no step to undo. */
function change(whole: Floor, size = now().size): void {
  if (JSON.stringify({ whole, size }) !== JSON.stringify(now())) edits.push({ whole, size });
  fail(undefined);
  show();
}

function load(floor: Floor): void {
  change(floor, sizeOf(floor));
}

onStroke(board, (down) => {
  const [{ whole, size }, steps] = [now(), edits.length];
  const stroke = [placeOf(down, board, size)];
  const paint = (places: Place[]): void => {
    edits.splice(steps);
    cursor = stroke[0];
    change(painted(whole, size, places, brush.value));
  };
  // A finger may be about to scroll.
  if (down.pointerType !== "touch") paint(stroke);
  return {
    move(event) {
      stroke.push(...between(stroke[stroke.length - 1], placeOf(event, board, size)));
      paint(stroke);
    },
    end(isCancelled) {
      if (isCancelled) paint([]);
      else show().focus({ preventScroll: true });
    },
  };
});

// A click with no pointer is from a key, or from a screen reader.
board.onclick = (event) => {
  const [at, { whole, size }] = [[...board.children].indexOf(event.target as Element), now()];
  if (event.detail || at < 0) return;
  cursor = [Math.floor(at / size[1]), at % size[1]];
  change(painted(whole, size, [cursor], brush.value));
};
board.onkeydown = (event) => {
  const arrow = arrowOf(event);
  if (!arrow) return;
  event.preventDefault();
  cursor = [cursor[0] + arrow[0], cursor[1] + arrow[1]];
  show().focus();
};
// A size holds as soon as it is typed, so none is ever waiting to be entered.
for (const side of sides) {
  side.oninput = () => {
    const size = sides.map(({ value }) => Number(value)) as Place;
    const larger = sizeOf(now().whole).map((side, at) => Math.max(side, size[at])) as Place;
    if (side.value && side.reportValidity()) change(resized(now().whole, larger), size);
  };
  side.onblur = show;
}
brushes.onchange = show;
element("clear").onclick = () => change(cleared(now().whole));
onUndo(element("unpaint"), () => {
  const hasFocus = board.contains(document.activeElement);
  if (edits.length > 1) edits.pop();
  fail(undefined);
  const cell = show();
  if (hasFocus) cell.focus();
});
onLoad(element("paste-floor"), (text) => load(pasted(text)), fail);

const first = restored(recalled("floor") || FIRST);
brush.value = recalled("brush");
load(first ?? pasted(FIRST));
if (!first) fail(new Error("The block board in this address is damaged, so here is another."));
