// A game of Loopover, with no drawing. Each move, undo or change of measure gives a new one.

import { apply, invert, scramble, solve } from "libpuzzles";
import { level } from "libpuzzles/worker";
import { MAX_SIDE, type Place, TOO_LARGE } from "../page.js";
import { counted } from "./moves.js";
import { PICTURES, paint } from "./pictures.js";
import { Position, type Way } from "./position.js";

/** The effort that a par is worked out at, which is the one that checks a level. */
export const PAR_EFFORT = 5;

/** In milliseconds. Only a par that is hard to reach takes anything like as long. */
const LEVEL_TIME = 15_000;

/** A gesture, and the most top rows that had been right by then. */
interface Step {
  move: string;
  rowsDone: number;
}

export class Game {
  /** What the look back has found, once the game has ended. */
  verdict?: string;

  private constructor(
    /** One of `PICTURES`. Any other name is for tiles that go in reading order. */
    readonly picture: string,
    readonly drags: boolean,
    readonly start: Position,
    /** Each position that has been shown, by its board. */
    private readonly visited = new Map([[start.board, start]]),
    readonly now = start,
    private readonly steps: readonly Step[] = [],
  ) {}

  /** Throws if the text is no board, or cannot be solved. */
  static of(text: string, picture: string, drags: boolean): Game {
    const repeats = Object.hasOwn(PICTURES, picture);
    const board = apply(text, [], { repeats });
    const rows = rowsOf(board);
    if (Math.max(rows.length, rows[0].length) > MAX_SIDE) throw new Error(TOO_LARGE);
    const goal = repeats ? paint(picture, [rows.length, rows[0].length]) : inOrder(board);
    return new Game(picture, drags, new Position(board, goal, repeats)).share();
  }

  /** A level with that par, or with a par of 0 a random board. Throws if there is no such level. */
  static async make(
    size: Place,
    picture: string,
    drags: boolean,
    par: number,
    signal: AbortSignal,
  ): Promise<Game> {
    const [repeats, seed] = [Object.hasOwn(PICTURES, picture), Math.floor(Math.random() * 2 ** 53)];
    const shuffled = scramble(...size, seed);
    const goal = repeats ? paint(picture, size) : inOrder(shuffled);
    if (!par) {
      const shuffle = solve(shuffled, { effort: 1 })?.moves ?? [];
      const game = Game.of(apply(goal, shuffle, { repeats }), picture, drags);
      return game.isSolved ? Game.make(size, picture, drags, par, signal) : game;
    }
    const made = await level(goal, par, seed, { drags, repeats, signal, timeLimit: LEVEL_TIME });
    const game = Game.of(made.board, picture, drags);
    game.par.take(made.solution);
    game.par.effort = PAR_EFFORT;
    return game;
  }

  get size(): Place {
    return [this.start.goal.length, this.start.goal[0].length];
  }

  get rows(): string[][] {
    return rowsOf(this.now.board);
  }

  get played(): string[] {
    return this.steps.map(({ move }) => move);
  }

  /** The player's moves, in the game's measure. */
  get count(): number {
    return counted(this.played, this.drags).length;
  }

  get isSolved(): boolean {
    return !this.way.moves.length;
  }

  /** The best known way from the start. A way is made when first asked for. */
  get par(): Way {
    return this.start.way({ rows: this.size[0], drags: this.drags });
  }

  /** The same from the current board. */
  get way(): Way {
    return this.now.way({ rows: this.size[0], drags: this.drags });
  }

  /** A way to one more row than has been right so far. Moves for it may disturb those above. */
  get nextRow(): Way {
    return this.now.way({ rows: this.rowsWanted(this.steps), drags: this.drags });
  }

  counting(drags: boolean): Game {
    return new Game(this.picture, drags, this.start, this.visited, this.now, this.steps);
  }

  after(moves: string[]): Game {
    const steps = [...this.steps];
    let board = this.now.board;
    for (const move of moves) {
      board = apply(board, move, { repeats: this.start.repeats });
      const rowsDone = Math.max(this.rowsWanted(steps) - 1, this.rowsRight(board));
      // Once the board is solved, the rows are counted afresh.
      steps.push({ move, rowsDone: rowsDone % this.size[0] });
    }
    return this.at(board, moves, steps);
  }

  /** Without its last gesture. */
  undone(): Game {
    const back = invert(this.played.slice(-1));
    const board = apply(this.now.board, back, { repeats: this.start.repeats });
    return this.at(board, back, this.steps.slice(0, -1));
  }

  /** Lets the start and the current board learn from each other. */
  share(): Game {
    this.start.learn(this.way, this.played);
    this.now.learn(this.par, invert(this.played));
    return this;
  }

  private at(board: string, moves: string[], steps: readonly Step[]): Game {
    const now = this.visited.get(board) ?? new Position(board, this.start.goal, this.start.repeats);
    this.visited.set(board, now);
    for (const way of this.now.ways) {
      if ([this.rowsWanted(steps), this.size[0]].includes(way.aim.rows)) now.way(way.aim);
      now.learn(way, invert(moves));
    }
    return new Game(this.picture, this.drags, this.start, this.visited, now, steps).share();
  }

  private rowsWanted(steps: readonly Step[]): number {
    return 1 + (steps.at(-1)?.rowsDone ?? this.rowsRight(this.start.board) % this.size[0]);
  }

  private rowsRight(board: string): number {
    const wrong = rowsOf(board).findIndex((row, at) => row.join() !== this.start.goal[at].join());
    return wrong < 0 ? this.size[0] : wrong;
  }
}

function inOrder(board: string): string[][] {
  const solution = solve(board, { effort: 1 });
  if (!solution)
    throw new Error("No moves can solve this board. Swap any two tiles, and some will.");
  return rowsOf(apply(board, solution));
}

function rowsOf(board: string): string[][] {
  return board.split("\n").map((row) => (row.includes(" ") ? row.split(" ") : [...row]));
}
