// The Block half of the page.

import { recalled, remember } from "../address.js";
import { report } from "../messages.js";
import { ARROWS, element, onLoad, onStroke, type Place, placeOf } from "../page.js";
import { between, cleared, type Floor, painted, parse, resized } from "./floor.js";
import { board, draw, sizeOf } from "./view.js";

const FIRST =
  "b...HH..../....HH..../........../...H....../.......HH./HH.....HH./HH....$.../........../..HH....../b.HH.....b";

const size = element("size");
const fail = (error: unknown): void => report(element("floor-error"), error);
const brush = (): string => String(new FormData(element<HTMLFormElement>("brushes")).get("brush"));

let floor = parse(FIRST);
let cursor: Place = [0, 0];
const earlier: Floor[] = [];

function show(): HTMLElement {
  const [rows, columns] = sizeOf(floor);
  cursor = [
    Math.max(0, Math.min(cursor[0], rows - 1)),
    Math.max(0, Math.min(cursor[1], columns - 1)),
  ];
  size.value = String(Math.max(rows, columns));
  element("unpaint").disabled = !earlier.length;
  remember({ floor: floor.map((row) => row.join("")).join("/") });
  return draw(floor, cursor);
}

/** Makes an edit that can be undone. */
function change(next: Floor): void {
  earlier.push(floor);
  floor = next;
  fail(undefined);
  show();
}

onStroke(board, (down) => {
  const [before, stroke] = [floor, [(cursor = placeOf(down, board, sizeOf(floor)))]];
  change(painted(before, stroke, brush()));
  return {
    move(event) {
      stroke.push(...between(stroke[stroke.length - 1], placeOf(event, board, sizeOf(floor))));
      floor = painted(before, stroke, brush());
      show();
    },
    end() {},
  };
});

// A click with no pointer is from a key, or from a screen reader.
board.onclick = (event) => {
  const [at, columns] = [[...board.children].indexOf(event.target as Element), floor[0].length];
  if (event.detail || at < 0) return;
  cursor = [Math.floor(at / columns), at % columns];
  change(painted(floor, [cursor], brush()));
};
board.onkeydown = (event) => {
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  cursor = [cursor[0] + arrow[0], cursor[1] + arrow[1]];
  show().focus();
};
size.onchange = () => size.reportValidity() && change(resized(floor, Number(size.value)));
element("clear").onclick = () => change(cleared(floor));
element("unpaint").onclick = () => {
  floor = earlier.pop() ?? floor;
  show();
};
onLoad(element("paste-floor"), (text) => change(parse(text)), fail);

try {
  floor = parse(recalled("floor") || FIRST);
} catch (error) {
  fail(error);
}
show();
