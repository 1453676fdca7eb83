// What is known of one board. The board never changes, so an answer that comes late is still true.

import { type Solution, type SolveOptions, invert, solve } from "libpuzzles";
import { solve as solveInWorker } from "libpuzzles/worker";
import { counted } from "./moves.js";

/** A way to get the top `rows` of the goal right, in one measure. */
export interface Aim {
  rows: number;
  drags: boolean;
}

/** The best way that is known from a board. */
export class Way {
  moves: string[];
  /** No way is shorter. */
  lowerBound: number;
  /** The highest that has been tried. */
  effort = 1;

  /** `known` solve the board, or made it. */
  constructor(
    readonly board: string,
    readonly aim: Aim,
    readonly rules: SolveOptions,
    known?: string[],
  ) {
    ({ moves: this.moves, lowerBound: this.lowerBound } = this.quickly(known));
  }

  get isProven(): boolean {
    return this.moves.length === this.lowerBound;
  }

  /** The way from the board that these moves lead to. At worst, it takes them back. */
  after(played: string[], board: string): Way {
    const next = new Way(board, this.aim, this.rules, [...invert(played), ...this.moves]);
    next.lowerBound = Math.max(
      next.lowerBound,
      this.lowerBound - counted(played, this.aim.drags).length,
    );
    return next;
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
    if (moves.length < this.moves.length) this.moves = moves;
    this.lowerBound = Math.max(this.lowerBound, lowerBound);
  }

  private quickly(knownMoves?: string[]): Solution {
    return solve(this.board, { ...this.rules, effort: 1, knownMoves }) as Solution;
  }
}

/** A board, with a way for each aim that has been asked for. */
export class Position {
  /** The lists of moves that each way has been offered. */
  private readonly offered = new Map<Way, WeakSet<string[]>>();

  constructor(
    readonly board: string,
    readonly goal: string[][],
    readonly repeats: boolean,
    private readonly ways: Way[] = [],
  ) {}

  /** It is never longer than a way in the other measure, or to more rows, makes it. */
  way(aim: Aim, known?: string[]): Way {
    let way = this.ways.find((way) => way.aim.rows === aim.rows && way.aim.drags === aim.drags);
    if (!way) {
      const target = this.goal.map((tiles, row) => (row < aim.rows ? tiles : tiles.map(() => "?")));
      const wildcard = aim.rows < this.goal.length ? "?" : undefined;
      const rules = { target, wildcard, repeats: this.repeats, drags: aim.drags };
      this.ways.push((way = new Way(this.board, aim, rules, known)));
    }
    const offered = this.offered.get(way) ?? new WeakSet();
    this.offered.set(way, offered);
    for (const other of this.ways) {
      if (other === way || other.aim.rows < aim.rows || offered.has(other.moves)) continue;
      offered.add(other.moves);
      way.offer(other.moves);
    }
    return way;
  }

  /** Keeps the ways to the whole goal, and to this many `rows`. */
  after(played: string[], board: string, rows: number): Position {
    const kept = this.ways.filter(({ aim }) => [rows, this.goal.length].includes(aim.rows));
    const ways = kept.map((way) => way.after(played, board));
    return new Position(board, this.goal, this.repeats, ways);
  }
}
