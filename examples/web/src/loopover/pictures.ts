// The built-in goals.

import type { Place } from "../page.js";

/** A picture's tiles are the keys of this. */
export const COLOURS: Record<string, string> = {
  R: "#e5484d",
  Y: "#ffd54f",
  G: "#46b98a",
  B: "#2d5bb9",
};

/** Each gives the colour at a point, where both coordinates run from -1 to 1. */
export const PICTURES: Record<string, (y: number, x: number) => string> = {
  Stripes: (y) => "RYGB"[Math.floor(2 * (y + 1))],
  Quarters: (y, x) => "RYGB"[2 * Number(y > 0) + Number(x > 0)],
  Sunrise: (y, x) =>
    y > 0.45 ? "G" : Math.hypot(y - 0.3, x) < 0.55 ? "R" : Math.hypot(y - 0.3, x) < 1 ? "Y" : "B",
};

export function paint(name: string, [rows, columns]: Place): string[][] {
  const middles = (count: number): number[] =>
    Array.from({ length: count }, (_, at) => (2 * at + 1) / count - 1);
  return middles(rows).map((y) => middles(columns).map((x) => PICTURES[name](y, x)));
}
