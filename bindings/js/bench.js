// Times this package beside the native command, on the same boards. docs/performance.md has the
// method.

import assert from "node:assert/strict";
import { solve } from "libpuzzles";
import { grid, native, random, shifted } from "./test/native.js";

function timed(call) {
  const start = performance.now();
  return [call(), performance.now() - start];
}

const numbers = grid(50, 50, (tile) => tile);
const ROWS = [
  ["4x4", 100, random(4, 4, 30)],
  ["5x5", 5, random(5, 5, 20)],
  ["10x10", 5, random(10, 10, 10)],
  ["20x20", 5, random(20, 20, 10)],
  ["50x50, shifts=100", 5, [1, 2, 3, 4, 5].map((seed) => ({ board: shifted(numbers, 100, seed) }))],
];

console.log(
  "| Board | Effort | Boards | Native ms | WebAssembly ms | Ratio |\n|---|---|---|---|---|---|",
);
native([{ board: "AB/CD" }], []);
for (const [name, effort, jobs] of ROWS) {
  const [expected, theirs] = timed(() => native(jobs, ["--effort", String(effort)]));
  const [found, ours] = timed(() => jobs.map(({ board }) => solve(board, { effort })));
  found.forEach(({ moves }, at) => assert.equal(moves.join(" "), expected[at].text));
  const figures = [theirs / jobs.length, ours / jobs.length, ours / theirs].map((n) =>
    n.toFixed(1),
  );
  console.log(`| ${[name, effort, jobs.length, ...figures].join(" | ")} |`);
}
