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

/** A `size` smaller than the `whole` hides cells, which come back as the board grows. */
type Edit = { whole: Floor; size: Place };

/** The last is on show. A size applies as it is typed, as the `draft`. */
const edits: Edit[] = [];
let draft: Edit | undefined;
let cursor: Place = [0, 0];

const now = (): Edit => edits[edits.length - 1];
const load = (floor: Floor): void => change({ whole: floor, size: sizeOf(floor) });

/** Gives the cell at the cursor. */
function show(): HTMLElement {
  const { whole, size } = now();
  const floor = resized(whole, size);
  cursor = cursor.map((at, axis) => Math.max(0, Math.min(at, size[axis] - 1))) as Place;
  sides.forEach((side, at) => side.matches(":focus") || (side.value = String(size[at])));
  enable(element("unpaint"), edits.length > 1, element("verdict"));
  remember({ floor: written(floor), brush: brush.value });
  return draw(floor, cursor);
}

/** An edit that changes nothing is no step to undo. */
function change(edit: Edit): void {
  if (JSON.stringify(edit) !== JSON.stringify(now())) edits.push(edit);
  fail(undefined);
  show();
}

function paint(places: Place[]): void {
  const { whole, size } = now();
  change({ whole: painted(whole, size, places, brush.value), size });
}

onStroke(board, (down) => {
  const [{ size }, steps] = [now(), edits.length];
  const stroke = [placeOf(down, board, size)];
  cursor = stroke[0];
  // A finger may be about to scroll.
  if (down.pointerType !== "touch") paint(stroke);
  return {
    move(event) {
      stroke.push(...between(stroke[stroke.length - 1], placeOf(event, board, size)));
      edits.splice(steps);
      paint(stroke);
    },
    end(isCancelled) {
      if (isCancelled) edits.splice(steps);
      show().focus({ preventScroll: true });
    },
  };
});

// A click with no pointer is from a key, or from a screen reader.
board.onclick = (event) => {
  const at = [...board.children].indexOf(event.target as Element);
  if (event.detail || at < 0) return;
  cursor = [Math.floor(at / now().size[1]), at % now().size[1]];
  paint([cursor]);
};
board.onkeydown = (event) => {
  const arrow = arrowOf(event);
  if (!arrow) return;
  event.preventDefault();
  cursor = [cursor[0] + arrow[0], cursor[1] + arrow[1]];
  show().focus();
};
for (const side of sides) {
  side.oninput = () => {
    if (now() === draft) edits.pop();
    if (!side.value || !side.reportValidity()) return show();
    const size = sides.map(({ value }) => Number(value)) as Place;
    const larger = sizeOf(now().whole).map((side, at) => Math.max(side, size[at])) as Place;
    change((draft = { whole: resized(now().whole, larger), size }));
  };
  side.onblur = () => {
    draft = undefined;
    show();
  };
}
brushes.onchange = show;
element("clear").onclick = () => change({ ...now(), whole: cleared(now().whole) });
onUndo(element("unpaint"), () => {
  const hasFocus = board.matches(":focus-within");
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
