// Draws the state.

import { element, enable, lay, type Place } from "../page.js";
import type { Game } from "./game.js";
import { type Drag, parse } from "./moves.js";
import { COLOURS } from "./pictures.js";
import { type State, statusOf } from "./state.js";

const SLIDE = { duration: 140, easing: "ease-out" };

export const tiles = element("tiles");

function fill(board: HTMLElement, game: Game, rows: string[][]): HTMLElement[] {
  const [height, width] = game.size;
  const homes = new Map(game.start.goal.flat().map((name, home) => [name, home]));
  const cells = lay(board, game.size, "div");
  rows.flat().forEach((name, at) => {
    const home = homes.get(name) ?? 0;
    const hue = (300 * Math.floor(home / width)) / height;
    const shade = `hsl(${hue} 70% ${86 - (24 * (home % width)) / width}%)`;
    if (cells[at].textContent !== name) cells[at].textContent = name;
    cells[at].style.background = game.start.repeats ? COLOURS[name] : shade;
  });
  board.classList.toggle("picture", game.start.repeats);
  return cells;
}

export function draw(state: State): void {
  const { game, cursor, hint, task, thinking } = state;
  fill(element("goal"), game, game.start.goal);
  fill(tiles, game, game.rows).forEach((cell, at) => {
    cell.classList.toggle("cursor", at === cursor[0] * game.size[1] + cursor[1]);
    delete cell.dataset.hint;
  });
  if (hint) for (const cell of lineOf(game.size, parse(hint))) cell.dataset.hint = hint[0];
  tiles.classList.toggle("solved", game.isSolved);
  tiles.classList.toggle("making", task?.note === "Making a level…");
  element("measure").value = game.drags ? "drags" : "shifts";
  element("score").textContent = `You ${game.count}\nPar ${game.par.moves.length}`;
  // A screen reader would say the same words again.
  const [status, words] = [element("status"), statusOf(state)];
  if (status.textContent !== words) status.textContent = words;
  enable(element("undo"), game.count > 0, tiles);
  enable(element("stop"), Boolean(task ?? thinking), status);
}

function lineOf([, columns]: Place, { isRow, line }: Drag): HTMLElement[] {
  const cells = [...tiles.children] as HTMLElement[];
  return cells.filter((_, at) => (isRow ? Math.floor(at / columns) : at % columns) === line);
}

function offset({ isRow }: Drag, cells: number): string {
  return isRow ? `${100 * cells}% 0` : `0 ${100 * cells}%`;
}

/** Shows a line under a finger, or none. A tile that is half off one end comes in at the other. */
export function hold(size: Place, drag?: Drag): void {
  for (const cell of tiles.children) (cell as HTMLElement).style.translate = "";
  if (!drag) return;
  lineOf(size, drag).forEach((cell, at, { length }) => {
    const turns = Math.floor((at + drag.cells + 0.5) / length);
    cell.style.translate = offset(drag, drag.cells - turns * length);
  });
}

/** Slides a line that has just been drawn, from where it was before the drag. */
export function slide(size: Place, drag: Drag): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const cell of lineOf(size, drag)) {
    cell.animate({ translate: [offset(drag, -drag.cells), "0 0"] }, SLIDE);
  }
}
