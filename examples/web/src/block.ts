// The Block half of the page.

import { type Cell, findHoles, findRoute } from "libpuzzles";
import { element, lay, placeOf } from "./page.js";

const NAMES: Record<string, string> = { ".": "floor", H: "hole", b: "start", $: "goal" };

const board = [
  "b...HH....",
  "....HH....",
  "..........",
  "...H......",
  ".......HH.",
  "HH.....HH.",
  "HH....$...",
  "..........",
  "..HH......",
  "b.HH.....b",
].map((row) => [...row]);
const side = board.length;
const floor = element("floor");

const buttons = board.map((cells, row) =>
  cells.map((_, column) => {
    const button = document.createElement("button");
    button.onclick = () => paint(row, column);
    return button;
  }),
);

function paint(row: number, column: number): void {
  const brush = String(new FormData(element<HTMLFormElement>("brushes")).get("brush"));
  if (!board[row]?.[column]) return;
  // There is one goal, so painting it moves it.
  for (const cells of board)
    if (brush === "$" && cells.includes("$")) cells[cells.indexOf("$")] = ".";
  board[row][column] = brush;
  draw();
}

function draw(): void {
  const verdict = element("verdict");
  let holes: Cell[] | null = null;
  let route: Cell[] | null = null;
  try {
    [holes, route] = [findHoles(board), findRoute(board)];
    const win = route ? `Shortest win: ${2 * (route.length - 1)} rolls.` : "The block cannot win.";
    verdict.textContent = `${win} ${holes ? `Fewest holes: ${holes.length}.` : "No holes can stop it."}`;
    verdict.className = "";
  } catch (error) {
    verdict.textContent = (error as Error).message;
    verdict.className = "error";
  }
  buttons.flat().forEach((button, at) => {
    const [row, column] = [Math.floor(at / side), at % side];
    const isIn = (cells: Cell[] | null): boolean =>
      cells?.some((cell) => cell.row === row && cell.column === column) ?? false;
    button.dataset.cell = board[row][column];
    button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${NAMES[board[row][column]]}`;
    button.textContent = (isIn(route) ? "•" : "") + (isIn(holes) ? "×" : "");
    button.classList.toggle("cut", isIn(holes));
  });
}

floor.onpointerdown = floor.onpointermove = (event) => {
  if (event.buttons === 1) paint(...placeOf(event, floor, side, side));
};
lay(floor, side, buttons.flat());
draw();
