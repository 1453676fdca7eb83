// What is known of one board. The board never changes, so an answer that comes late is still true.
// A way from one board, after the moves to that board, is a way from another.

import { type Solution, type SolveOptions, solve } from "libpuzzles";
import { solve as solveInWorker } from "libpuzzles/worker";
import { counted } from "./moves.js";

/** A way to get the top `rows` of the goal right, in one measure. */
type Aim = { rows: number; drags: boolean };

/** The best way that is known from a board. */
export class Way {
  moves: string[];
  /** No way is shorter. */
  lowerBound: number;
  /** The highest that has finished. */
  effort = 1;

  constructor(
    readonly board: string,
    readonly aim: Aim,
    readonly rules: SolveOptions,
  ) {
    ({ moves: this.moves, lowerBound: this.lowerBound } = this.quickly());
  }

  get isProven(): boolean {
    return this.moves.length === this.lowerBound;
  }

  /** `path` leads from this board to the teacher's. */
  learn(teacher: Way, path: string[]): void {
    const { rows, drags } = teacher.aim;
    if (rows >= this.aim.rows) this.offer([...path, ...teacher.moves]);
    if (rows !== this.aim.rows || drags !== this.aim.drags) return;
    this.lowerBound = Math.max(this.lowerBound, teacher.lowerBound - counted(path, drags).length);
  }

  offer(knownMoves: string[]): void {
    this.take(this.quickly(knownMoves));
  }

  async improve(effort: number, signal: AbortSignal): Promise<void> {
    const options = { ...this.rules, effort, signal, knownMoves: this.moves };
    if (!this.isProven) this.take((await solveInWorker(this.board, options)) as Solution);
    this.effort = Math.max(this.effort, effort);
  }

  take({ moves, lowerBound }: Solution): void {
    // A tie goes to the newer, so that the par follows a player who keeps to a best way.
    if (moves.length <= this.moves.length) this.moves = moves;
    this.lowerBound = Math.max(this.lowerBound, lowerBound);
  }

  private quickly(knownMoves?: string[]): Solution {
    return solve(this.board, { ...this.rules, effort: 1, knownMoves }) as Solution;
  }
}

/** A board, with a way for each aim that has been asked for. */
export class Position {
  readonly ways: Way[] = [];

  constructor(
    readonly board: string,
    readonly goal: string[][],
    readonly repeats: boolean,
  ) {}

  way(aim: Aim): Way {
    let way = this.ways.find((way) => way.aim.rows === aim.rows && way.aim.drags === aim.drags);
    if (!way) {
      const target = this.goal.map((tiles, row) => (row < aim.rows ? tiles : tiles.map(() => "?")));
      const wildcard = aim.rows < this.goal.length ? "?" : undefined;
      const rules = { target, wildcard, repeats: this.repeats, drags: aim.drags };
      way = new Way(this.board, aim, rules);
      for (const other of this.ways) way.learn(other, []);
      this.ways.push(way);
    }
    return way;
  }

  learn(teacher: Way, path: string[]): void {
    for (const way of this.ways) if (way !== teacher) way.learn(teacher, path);
  }
}
