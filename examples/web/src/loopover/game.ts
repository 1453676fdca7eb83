// A game of Loopover, with no drawing.

import { apply, check, invert, scramble, solve } from "libpuzzles";
import { level } from "libpuzzles/worker";
import { MAX_SIDE, type Place, TOO_LARGE } from "../page.js";
import { PICTURES, paint } from "./pictures.js";
import { Way } from "./way.js";

/** A par that is out of reach takes long to give up on. */
const LEVEL_TIME = 2000;

export interface Setup {
  /** The board before the first move. */
  start: string;
  /** One of `PICTURES`. Any other name is for tiles that go in reading order. */
  picture: string;
  drags: boolean;
  /** Moves that solve the start, or that made it. */
  known?: string[];
  played?: string[];
}

export class Game {
  board: string;
  readonly start: string;
  readonly size: Place;
  readonly goal: string[][];
  readonly rules: { drags: boolean; repeats: boolean };
  readonly played: string[] = [];
  /** The best ways that are known from the start, and from the board as it stands. */
  readonly par: Way;
  readonly way: Way;
  private stage?: { row: number; way: Way };

  /** Throws if the start is no board, or cannot be solved. */
  constructor(readonly setup: Setup) {
    this.rules = { drags: setup.drags, repeats: Object.hasOwn(PICTURES, setup.picture) };
    this.board = this.start = apply(setup.start, [], this.rules);
    this.size = [this.rows.length, this.rows[0].length];
    if (Math.max(...this.size) > MAX_SIDE) throw new Error(TOO_LARGE);
    const target = this.rules.repeats ? paint(setup.picture, this.size) : undefined;
    this.par = new Way(this.start, { ...this.rules, target }, setup.known);
    this.way = new Way(this.start, { ...this.rules, target }, this.par.moves);
    this.goal = rowsOf(apply(this.start, this.way.moves, this.rules));
    if (setup.played?.length) this.move(setup.played);
  }

  /** A level with that par, or else a random board. */
  static async make(
    size: Place,
    picture: string,
    drags: boolean,
    par: number,
    signal: AbortSignal,
  ): Promise<Game> {
    const repeats = Object.hasOwn(PICTURES, picture);
    for (;;) {
      const seed = Math.floor(Math.random() * 2 ** 53);
      const shuffled = scramble(...size, seed);
      const shuffle = solve(shuffled, { effort: 1 })?.moves ?? [];
      const goal = repeats ? paint(picture, size) : apply(shuffled, shuffle);
      const options = { drags, repeats, signal, timeLimit: LEVEL_TIME };
      const made = par ? await level(goal, par, seed, options) : undefined;
      const known = made?.moves.length ? made.moves : shuffle;
      const game = new Game({ start: apply(goal, known, { repeats }), picture, drags, known });
      if (game.way.moves.length) return game;
    }
  }

  get rows(): string[][] {
    return rowsOf(this.board);
  }

  /** The player's moves, in the game's measure. */
  get count(): number {
    return check(this.start, this.played, { ...this.rules, target: this.board }) ?? 0;
  }

  /** The first row that is wrong, and a way to put it right that leaves those above it right. */
  get nextRow(): { row: number; way: Way } {
    if (this.stage?.way.moves.length) return this.stage;
    const row = this.rows.findIndex((tiles, at) => tiles.join() !== this.goal[at].join());
    const target = this.goal.map((tiles, at) => (at <= row ? tiles : tiles.map(() => "?")));
    const way = new Way(this.board, { ...this.rules, target, wildcard: "?" }, this.way.moves);
    return (this.stage = { row, way });
  }

  move(moves: string[]): void {
    this.turn(moves);
    this.played.push(...moves);
  }

  /** Takes back the last move, and gives the move that did so. */
  undo(): string[] {
    const back = invert(this.played.splice(-1));
    this.turn(back);
    return back;
  }

  private turn(moves: string[]): void {
    this.board = apply(this.board, moves, this.rules);
    this.way.follow(moves, this.board);
    if (this.stage?.way.moves.length) this.stage.way.follow(moves, this.board);
  }
}

function rowsOf(board: string): string[][] {
  return board.split("\n").map((row) => (row.includes(" ") ? row.split(" ") : [...row]));
}
