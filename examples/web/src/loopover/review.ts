// Looks back over a game that has ended.

import { EFFORT_SHORTEST, type Review } from "libpuzzles";
import { review } from "libpuzzles/worker";
import type { Game } from "./game.js";
import { counted, describe } from "./moves.js";

const REVIEW_MS = 5000;

/** The best length, and where the player left the ways of that length. The par learns from it. */
export async function lookBack({ par, played, drags }: Game, signal: AbortSignal): Promise<string> {
  const moves = counted(played, drags).slice(0, par.moves.length + 1);
  const options = { ...par.rules, effort: EFFORT_SHORTEST, timeLimit: REVIEW_MS, signal };
  const { solution, positions } = (await review(par.board, moves, options)) as Review;
  par.take(solution);
  const best = par.moves.length;
  if (best === moves.length) return `No solution is ${par.isProven ? "" : "known to be "}shorter.`;

  // `kept` moves stayed on a best way: one that the review found, or the par's own.
  const followed = moves.findIndex((move, at) => move !== par.moves[at]);
  const found = positions.findLastIndex((after, at) => at + after.best <= best);
  const kept = Math.max(found, followed);
  const doubt = par.isProven && kept + positions[kept + 1].lowerBound >= best ? "" : "probably ";
  const length = `The ${par.isProven ? "shortest" : "best known"} takes ${best}.`;
  return `${length} You ${doubt}left it at move ${kept + 1}: ${describe(moves[kept])}.`;
}
