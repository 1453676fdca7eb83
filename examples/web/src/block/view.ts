// Draws a block board, with the library's answers.

import { type Cell, findHoles, findRoute } from "libpuzzles";
import { element, lay, type Place } from "../page.js";
import { type Floor, NAMES } from "./floor.js";

const LETTERS: Record<string, string> = { b: "S", $: "G" };

export const board = element("floor");

export function sizeOf(floor: Floor): Place {
  return [floor.length, floor[0].length];
}

function answers(floor: Floor): { holes: Cell[] | null; route: Cell[] | null; verdict: string } {
  const missing = ["b", "$"].find((cell) => !floor.flat().includes(cell));
  if (missing) return { holes: null, route: null, verdict: `Paint a ${NAMES[missing]}.` };
  const [holes, route] = [findHoles(floor), findRoute(floor)];
  const win = route ? `Shortest win: ${2 * (route.length - 1)} rolls.` : "The block cannot win.";
  const cut = holes ? `Fewest holes: ${holes.length}.` : "No holes can stop it.";
  return { holes, route, verdict: `${win} ${cut}` };
}

/** The board is one tab stop, which is the cell at the cursor. That is returned. */
export function draw(floor: Floor, cursor: Place): HTMLElement {
  const { holes, route, verdict } = answers(floor);
  const [buttons, columns] = [lay(board, sizeOf(floor), "button"), floor[0].length];
  element("verdict").textContent = verdict;
  buttons.forEach((button, at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    const [isCut, isVisited] = [holes, route].map((cells) =>
      cells?.some((cell) => cell.row === row && cell.column === column),
    );
    const cell = floor[row][column];
    const marks =
      (isVisited ? ", on the shortest win" : "") + (isCut ? ", one of the fewest holes" : "");
    button.dataset.cell = cell;
    // Speech control goes by the letter that is shown.
    const name = `${NAMES[cell]} ${LETTERS[cell] ?? ""}`.trim();
    button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${name}${marks}`;
    button.textContent = (LETTERS[cell] ?? "") + (isVisited ? "●" : "") + (isCut ? "✕" : "");
    button.classList.toggle("cut", Boolean(isCut));
    button.tabIndex = row === cursor[0] && column === cursor[1] ? 0 : -1;
  });
  return buttons[cursor[0] * columns + cursor[1]];
}
