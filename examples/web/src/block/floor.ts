// A block board and its edits, with no drawing. Each edit gives a new board.

import { MAX_SIDE, type Place, TOO_LARGE } from "../page.js";

export type Floor = readonly (readonly string[])[];

export const NAMES: Record<string, string> = { ".": "floor", H: "hole", b: "start", $: "goal" };

/** Rows on lines, between slashes or in a list. A board that is being painted may lack a goal. */
export function parse(text: string): Floor {
  const rows = text
    .split(/[\r\n/]|\]\s*,|(?<=[.\w$]{2}["'])\s*,/)
    .map((row) => [...row.replace(/[\s"',[\]]/g, "")]);
  const floor = rows
    .filter((row) => row.length)
    .map((row) => row.map((cell) => ({ B: "b", h: "H" })[cell] ?? cell));
  const unknown = floor.flat().find((cell) => !Object.hasOwn(NAMES, cell));
  if (unknown || !floor.length) {
    throw new Error(
      `“${unknown ?? text}” is not a cell. Use . for floor, H for a hole, b for a start and $ for the goal.`,
    );
  }
  if (floor.some((row) => row.length !== floor[0].length))
    throw new Error("The rows must all be as long as the first.");
  if (Math.max(floor.length, floor[0].length) > MAX_SIDE) throw new Error(TOO_LARGE);
  if (floor.flat().filter((cell) => cell === "$").length > 1)
    throw new Error("A board has only one goal.");
  return floor;
}

export function resized(floor: Floor, side: number): Floor {
  const places = [...Array(side).keys()];
  return places.map((row) => places.map((column) => floor[row]?.[column] ?? "."));
}

/** Only the holes go. */
export function cleared(floor: Floor): Floor {
  return floor.map((row) => row.map((cell) => (cell === "H" ? "." : cell)));
}

/** There is one goal, so it goes only to the last place of a stroke that is on the board. */
export function painted(floor: Floor, stroke: Place[], brush: string): Floor {
  const places = stroke.filter(([row, column]) => floor[row]?.[column]);
  const isMove = brush === "$" && places.length > 0;
  const next = floor.map((row) => row.map((cell) => (isMove && cell === "$" ? "." : cell)));
  for (const [row, column] of isMove ? places.slice(-1) : places) next[row][column] = brush;
  return next;
}

/** The places on a straight line, after its first. */
export function between([row, column]: Place, to: Place): Place[] {
  const [down, right] = [to[0] - row, to[1] - column];
  const steps = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length: steps }, (_, step) => [
    row + Math.round((down * (step + 1)) / steps),
    column + Math.round((right * (step + 1)) / steps),
  ]);
}
