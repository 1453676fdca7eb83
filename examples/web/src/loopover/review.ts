// Looks back over a game that has ended.

import { apply, EFFORT_SHORTEST, type Solution, type SolveOptions } from "libpuzzles";
import { solve } from "libpuzzles/worker";
import type { Game } from "./game.js";
import { counted, describe } from "./moves.js";

/** In milliseconds, for each question. */
const PROOF_TIME = 3000;

/** The shortest length, and where the player left a shortest path. It says only what it proves. */
export async function review(game: Game, signal: AbortSignal): Promise<string> {
  const [played, { board, rules, moves }] = [counted(game.played, game.drags), game.par];
  const ask = async (count: number, question: SolveOptions): Promise<Solution> => {
    const after = apply(board, played.slice(0, count), { repeats: rules.repeats });
    const options = { ...rules, ...question, effort: EFFORT_SHORTEST, timeLimit: PROOF_TIME };
    return (await solve(after, { ...options, signal })) as Solution;
  };
  const best = await ask(0, { knownMoves: played.length < moves.length ? played : moves });
  const shortest = best.moves.length;
  if (best.lowerBound < shortest) return "";
  if (shortest === played.length) return "No solution is shorter.";

  // A player who has left every shortest path never finds one again.
  let [on, off] = [0, shortest + 1];
  while (off - on > 1) {
    const count = Math.floor((on + off) / 2);
    const rest = await ask(count, { shorterThan: shortest - count + 1 });
    if (rest.stopped) return `The shortest takes ${shortest}.`;
    if (count + rest.moves.length <= shortest) on = count;
    else off = count;
  }
  return `The shortest takes ${shortest}. You left it at move ${off}: ${describe(played[off - 1])}.`;
}
