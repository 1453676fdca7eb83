// Solvers for Loopover and the rolling-block puzzle.
//
// "No answer" is null, except in `minHoles`. Bad input and a lack of memory throw a `PuzzleError`.

export type { Board, Moves, Notation } from "./arguments.js";
export * from "./block.js";
export { preload } from "./engine.js";
export * from "./error.js";
export * from "./loopover.js";
export { moduleBytes, useModule } from "./module.js";
