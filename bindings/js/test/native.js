// The native command, to compare with. PUZZLES_COMMAND may name one that is already built.

import { execFileSync } from "node:child_process";
import { apply, randomMoves, scramble } from "libpuzzles";

export function native(jobs, flags) {
  const cargo = ["cargo", "run", "--quiet", "--release", "-p", "libpuzzles", "--"];
  const [command, ...rest] = process.env.PUZZLES_COMMAND ? [process.env.PUZZLES_COMMAND] : cargo;
  const input = jobs.map((job) => JSON.stringify(job)).join("\n");
  const words = [...rest, "loopover", "solve", "--batch", ...flags];
  const output = execFileSync(command, words, { input, encoding: "utf8", maxBuffer: Infinity });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function grid(rows, columns, tile) {
  const row = (at) => Array.from({ length: columns }, (_, column) => tile(at * columns + column));
  return Array.from({ length: rows }, (_, at) => row(at));
}

export function shifted(target, count, seed) {
  return apply(target, randomMoves(target.length, target[0].length, count, seed), {
    repeats: true,
  });
}

export function random(rows, columns, count) {
  return Array.from({ length: count }, (_, seed) => ({ board: scramble(rows, columns, seed + 1) }));
}
