// A way to a target, which is kept up to date as the board changes.

import { type Solution, type SolveOptions, invert, solve } from "libpuzzles";
import { solve as solveInWorker } from "libpuzzles/worker";

export class Way {
  moves: string[] = [];
  /** No way is shorter. */
  lowerBound = 0;

  /** `rules` has the target and the measure. `known` solve the board, or made it. */
  constructor(
    private board: string,
    private readonly rules: SolveOptions,
    known?: string[],
  ) {
    this.take(solve(board, { ...rules, effort: 1, knownMoves: known }));
  }

  get isProven(): boolean {
    return this.moves.length === this.lowerBound;
  }

  /** Hears that some moves were played, and what board they gave. */
  follow(played: string[], board: string): void {
    this.board = board;
    const isOnCourse = played.every((move, at) => move === this.moves[at]);
    if (isOnCourse) {
      this.moves = this.moves.slice(played.length);
      this.lowerBound = Math.max(0, this.lowerBound - played.length);
      return;
    }
    // Taking the moves back and then following the old way still reaches the target.
    const knownMoves = [...invert(played), ...this.moves];
    this.lowerBound = 0;
    this.take(solve(board, { ...this.rules, effort: 1, knownMoves }));
  }

  /** Looks for a shorter way. Abort it before the next move. */
  async improve(effort: number, signal: AbortSignal): Promise<void> {
    if (this.isProven) return;
    this.take(
      await solveInWorker(this.board, { ...this.rules, effort, signal, knownMoves: this.moves }),
    );
  }

  private take(solution: Solution | null): void {
    if (!solution)
      throw new Error("No moves can solve this board. Swap any two tiles, and some will.");
    this.moves = solution.moves;
    this.lowerBound = Math.max(this.lowerBound, solution.lowerBound);
  }
}
