// Draws a game.

import { element, lay, type Place } from "../page.js";
import type { Game } from "./game.js";
import { type Drag, parse } from "./moves.js";
import { COLOURS } from "./pictures.js";

const SLIDE = { duration: 140, easing: "ease-out" };

export const tiles = element("tiles");

function fill(board: HTMLElement, game: Game, rows: string[][]): HTMLElement[] {
  const [height, width] = game.size;
  const homes = new Map(game.goal.flat().map((name, home) => [name, home]));
  const cells = lay(board, game.size, "div");
  rows.flat().forEach((name, at) => {
    const home = homes.get(name) ?? 0;
    const hue = (300 * Math.floor(home / width)) / height;
    const shade = `hsl(${hue} 70% ${86 - (24 * (home % width)) / width}%)`;
    cells[at].textContent = name;
    cells[at].style.background = game.rules.repeats ? COLOURS[name] : shade;
    cells[at].style.translate = "";
  });
  board.classList.toggle("picture", game.rules.repeats);
  return cells;
}

export function draw(game: Game, cursor: Place, hint?: string): void {
  fill(element("goal"), game, game.goal);
  fill(tiles, game, game.rows).forEach((cell, at) => {
    cell.classList.toggle("cursor", at === cursor[0] * game.size[1] + cursor[1]);
    delete cell.dataset.hint;
  });
  if (hint) for (const cell of lineOf(game.size, parse(hint))) cell.dataset.hint = hint[0];
  tiles.classList.toggle("solved", !game.way.moves.length);
}

function lineOf([, columns]: Place, { isRow, line }: Drag): HTMLElement[] {
  const cells = [...tiles.children] as HTMLElement[];
  return cells.filter((_, at) => (isRow ? Math.floor(at / columns) : at % columns) === line);
}

function offset({ isRow }: Drag, cells: number): string {
  return isRow ? `${100 * cells}% 0` : `0 ${100 * cells}%`;
}

/** Shows a line under a finger. A tile that is half off one end comes in at the other. */
export function hold(size: Place, drag: Drag): void {
  lineOf(size, drag).forEach((cell, at, { length }) => {
    const turns = Math.floor((at + drag.cells + 0.5) / length);
    cell.style.translate = offset(drag, drag.cells - turns * length);
  });
}

/** Slides a line that has just been drawn, from so many cells back. */
export function slide(size: Place, drag: Drag): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const cell of lineOf(size, drag)) {
    cell.animate({ translate: [offset(drag, -drag.cells), "0 0"] }, SLIDE);
  }
}
