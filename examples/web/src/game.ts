// A game of Loopover, with no drawing: a board, and a way home that is always kept up to date.

import { apply, randomMoves, scramble, solve } from "libpuzzles";
import { solve as solveInWorker, type WorkerOptions } from "libpuzzles/worker";

const OPPOSITE: Record<string, string> = { L: "R", R: "L", U: "D", D: "U" };

/** Larger boards solve well, but their tiles would be too small to see. */
const MAX_SIDE = 30;

export class Game {
  /** Moves that solve the board, and a length that none can beat. */
  way: string[];
  lowerBound: number;
  readonly solved: string[];

  /** Throws the library's error if the text is no board. */
  constructor(
    public board: string,
    knownMoves?: string[],
  ) {
    const solution = solve(board, { effort: 1, knownMoves });
    if (!solution)
      throw new Error("this board is unsolvable: both sides are odd, and so is the permutation");
    ({ moves: this.way, lowerBound: this.lowerBound } = solution);
    this.board = apply(board, []);
    this.solved = rowsOf(apply(board, this.way)).flat();
    if (Math.max(this.rows.length, this.rows[0].length) > MAX_SIDE) {
      throw new Error(`this page shows boards up to ${MAX_SIDE} a side`);
    }
  }

  /** A level that is so many shifts from solved, or else a random one. */
  static level(rows: number, columns: number, shifts: number): Game {
    const seed = Math.floor(Math.random() * 2 ** 53);
    const random = new Game(scramble(rows, columns, seed));
    if (!shifts) return random;
    const moves = randomMoves(rows, columns, shifts, seed);
    return new Game(apply(random.board, [...random.way, ...moves]), moves);
  }

  get rows(): string[][] {
    return rowsOf(this.board);
  }

  move(move: string): void {
    this.board = apply(this.board, move);
    // Taking the move back and then following the old way still solves the board.
    const knownMoves = [OPPOSITE[move[0]] + move.slice(1), ...this.way];
    const solution = solve(this.board, { effort: 1, knownMoves });
    this.way = solution?.moves ?? knownMoves;
    this.lowerBound = Math.max(this.lowerBound - 1, solution?.lowerBound ?? 0);
  }

  /** Looks for a shorter way. Abort it before the next move. */
  async improve(options: WorkerOptions): Promise<void> {
    const solution = await solveInWorker(this.board, { ...options, knownMoves: this.way });
    this.way = solution?.moves ?? this.way;
    this.lowerBound = Math.max(this.lowerBound, solution?.lowerBound ?? 0);
  }
}

function rowsOf(board: string): string[][] {
  return board.split("\n").map((row) => (row.includes(" ") ? row.split(" ") : [...row]));
}
