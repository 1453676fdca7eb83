// A block board and its edits, with no drawing. Each edit gives a new board.

import { toPlain } from "libpuzzles";
import { MAX_SIDE, type Place, TOO_LARGE } from "../page.js";

export type Floor = readonly (readonly string[])[];

export const NAMES: Record<string, string> = { ".": "floor", H: "hole", b: "start", $: "goal" };

/** Any form that the library reads. */
export function pasted(text: string): Floor {
  const rows = toPlain(text).split("\n");
  if (Math.max(rows.length, rows[0].length) > MAX_SIDE) throw new Error(TOO_LARGE);
  return rows.map((row) => [...row]);
}

/** The form that the address has. A board that is being painted may lack a start or a goal. */
export function written(floor: Floor): string {
  return floor.map((row) => row.join("")).join("/");
}

/** Undoes `written`, unless the text has been damaged. */
export function restored(text: string): Floor | undefined {
  const floor = text.split("/").map((row) => [...row]);
  const fits = (side: number): boolean => side > 0 && side <= MAX_SIDE;
  const isWhole = floor.every((row) => row.length === floor[0].length && fits(row.length));
  return isWhole && fits(floor.length) && /^[.Hb/]*\$?[.Hb/]*$/.test(text) ? floor : undefined;
}

export function resized(floor: Floor, [rows, columns]: Place): Floor {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => floor[row]?.[column] ?? "."),
  );
}

/** Only the holes go. */
export function cleared(floor: Floor): Floor {
  return floor.map((row) => row.map((cell) => (cell === "H" ? "." : cell)));
}

/** Paints a stroke's places within `size`. There is one goal, so it goes to the last. */
export function painted(floor: Floor, size: Place, stroke: Place[], brush: string): Floor {
  const places = stroke.filter((place) => place.every((at, axis) => at >= 0 && at < size[axis]));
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
