// The rolling-block puzzle: '.' is floor, 'H' a hole, 'b' a start and '$' the goal.

import { type Board, text } from "./arguments.js";
import { call, decoded } from "./engine.js";

/** A place on a board, from 0 at the top left. */
export interface Cell {
  row: number;
  column: number;
}

/** The fewest holes that stop the block, or -1 if it cannot be stopped. */
export function minHoles(board: Board): number {
  return findHoles(board)?.length ?? -1;
}

/** One smallest set of cells to remove, in reading order, or null if no set stops the block. */
export function findHoles(board: Board): Cell[] | null {
  return find(board, false);
}

/** Where the block stands upright on a shortest win, or null if it cannot win. */
export function findRoute(board: Board): Cell[] | null {
  return find(board, true);
}

/** The board in the plain form: one character a cell, and one row a line. */
export function toPlain(board: Board): string {
  return decoded(call("to_plain", [], { texts: [text("board", board)] }));
}

function find(board: Board, isRoute: boolean): Cell[] | null {
  const answer = call("find_cells", [isRoute], { texts: [text("board", board)] });
  if (!answer) return null;
  const numbers = new Uint32Array(answer.bytes);
  return Array.from({ length: numbers.length / 2 }, (_, at) => ({
    row: numbers[2 * at],
    column: numbers[2 * at + 1],
  }));
}
