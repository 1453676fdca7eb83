// Loopover: the row and column shifts that unscramble a wrap-around grid.

import type { Board, Moves, Notation } from "./arguments.js";
import {
  checked,
  codeOf,
  movesIn,
  optionalText,
  refuse,
  seedOf,
  text,
  unsigned,
} from "./arguments.js";
import { type Answer, call, decoded, type Piece } from "./engine.js";

export const EFFORT_DEFAULT = 0;
export const EFFORT_FASTEST = 1;
export const EFFORT_BEST = 9;
/** Searches until the solution is proven shortest, which on large boards is never. */
export const EFFORT_SHORTEST = 100;

/** The effort that `EFFORT_DEFAULT` stands for. */
const DEFAULT_EFFORT_LEVEL = 5;

/** How often `progress` is called while a search finds nothing new. */
const REPORT_INTERVAL_MS = 100;

/** The bits of a call's flags, above the two that hold the code of its notation. */
const FLAG = { REPEATS: 4, DRAGS: 8, NO_TIME_LEFT: 16 };

export interface ApplyOptions {
  /** How moves are written: those that you pass, and those that you get. The default is "lrud". */
  notation?: Notation;
  /** Whether tiles may repeat. Equal tiles are then interchangeable, and a target is needed. */
  repeats?: boolean;
}

export interface CheckOptions extends ApplyOptions {
  /** Whether a line moved by any distance is one move. */
  drags?: boolean;
  /** The text, such as "?", that marks the cells of the target that take any tile. */
  wildcard?: string | null;
  /** The solved board. The default is the tiles in reading order. */
  target?: Board | null;
  /** In place of returning null, throw an error that names the first misplaced tile. */
  strict?: boolean;
}

export interface SolveOptions extends Omit<CheckOptions, "strict"> {
  /** 1 to 9, or EFFORT_SHORTEST. The default is 5. */
  effort?: number;
  /**
   * In milliseconds. Zero or less means that the time has already run out. The default is no limit.
   */
  timeLimit?: number | null;
  /**
   * Called after each improvement, and about every 100 ms. Return true to stop with the best
   * solution so far.
   */
  progress?: (best: number, lowerBound: number) => unknown;
  /**
   * Moves that solve the board, or that made it from the target. The solution is never longer than
   * these.
   */
  knownMoves?: Moves | Solution | null;
  /**
   * Asks only whether some solution has fewer than `shorterThan` moves, and ends the search once
   * that is known. The answer is yes if the result has fewer moves, and no if its `lowerBound` is
   * at least `shorterThan`. Otherwise the effort or the time ran out, and the question is still
   * open.
   */
  shorterThan?: number | null;
  /**
   * Which of the `parts` to search, from 1. The call throws with `ErrorCode.NOT_FOUND` if the part
   * has no solution that is short enough, and with `ErrorCode.STOPPED` if it was stopped. The
   * answer to `shorterThan` is no only if every part gives `NOT_FOUND`.
   */
  part?: number;
  /** The number of parts into which to split the search for `shorterThan`. */
  parts?: number;
}

type SearchOptions = Omit<SolveOptions, "shorterThan" | "part" | "parts">;

export interface AllShortestOptions extends Omit<SearchOptions, "effort"> {
  /** The most solutions to list. The default is 10. */
  most?: number;
}

/** The time limit is for the whole game, and `progress` gets the first board's numbers. */
export type ReviewOptions = Omit<SearchOptions, "knownMoves">;

/**
 * The arguments of `progress` are a depth that the search has reached, which is only a sign of
 * progress, and 0.
 */
export type LevelOptions = Omit<SearchOptions, "target" | "knownMoves" | "wildcard">;

export interface Solution {
  /** One entry for each move, such as "L0", or with `drags` such as "L0x3". */
  moves: string[];
  /** No solution is shorter. If it equals the number of moves, they are proven the fewest. */
  lowerBound: number;
  /** Whether the time limit, `progress` or a lack of memory ended the search. */
  stopped: boolean;
  /** How `moves` are written. A function that takes a solution reads its moves in this notation. */
  notation: Notation;
}

/** A board that is `par` moves from its target. */
export interface Level {
  board: string;
  par: number;
  /** These make the board from the target. */
  moves: string[];
  /**
   * The inverse of `moves`, which solves the board. If its `lowerBound` is `par`, the par is
   * proven.
   */
  solution: Solution;
}

/** A board's shortest solutions. */
export interface Solutions {
  length: number;
  /**
   * How many shortest solutions there are. Two count as one if they differ only in the order of
   * neighbouring parallel moves, or in which way a line goes half way round.
   */
  count: number;
  /** Every single move that leaves the board one move nearer to the target. */
  firstMoves: string[];
  /** Up to `most` of the solutions, each as one string. */
  solutions: string[];
}

/**
 * One board of a game. The move that led here was certainly wasted if this position's `lowerBound`
 * is at least the previous position's `best`.
 */
export interface Position {
  /** The length of the shortest solution that was found from here. */
  best: number;
  lowerBound: number;
  /** The first move of the best solution from here, or null if the board is solved. */
  next: string | null;
}

export interface Review {
  /** The first board, and the board after each move. */
  positions: Position[];
  /** The best solution of the first board. */
  solution: Solution;
  /** Whether the time limit, `progress` or a lack of memory ended the review. */
  stopped: boolean;
}

/** Moves that turn the board into the target, or null if there are none. */
export function solve(board: Board, options: SolveOptions = {}): Solution | null {
  const answer = search("solve", board, checked(options).knownMoves, options);
  return answer && solutionOf(answer, options);
}

/**
 * Counts the shortest solutions and lists some, or gives null if there are none. Throws with
 * `ErrorCode.STOPPED` if the time limit or `progress` ends the search.
 */
export function allShortest(board: Board, options: AllShortestOptions = {}): Solutions | null {
  const { knownMoves, most = 10, notation } = checked(options);
  const answer = search("all_shortest", board, knownMoves, options, unsigned("most", most));
  if (!answer) return null;
  const [length, count] = answer.numbers;
  const solutions = answer.rest.map((piece) => formatMoves(lrudWords(piece).join(" "), notation));
  return { length, count, firstMoves: rewritten(lrudWords(answer), "lrud", notation), solutions };
}

/**
 * What is known of each position of a game, or null if the board is unsolvable. The moves need not
 * solve the board. In shifts, "L0x3" is three moves, and with `drags` each word is one.
 */
export function review(
  board: Board,
  moves: Moves | Solution,
  options: ReviewOptions = {},
): Review | null {
  const answer = search("review", board, required(moves), checked(options));
  if (!answer) return null;
  const positions = answer.rest.map((piece): Position => {
    const [best, lowerBound] = piece.numbers;
    const next = rewritten(lrudWords(piece), "lrud", options.notation)[0] ?? null;
    return { best, lowerBound, next };
  });
  const solution = solutionOf(answer, options);
  return { positions, solution, stopped: solution.stopped };
}

/**
 * A board that takes `par` moves to turn into the target. Throws with `ErrorCode.NOT_FOUND` if the
 * search ends without a level, and with `ErrorCode.STOPPED` if the time limit or `progress` ends
 * the search. Store the level, as another version of the library may make a different one from the
 * same seed.
 */
export function level(
  target: Board,
  par: number,
  seed: number | bigint,
  options: LevelOptions = {},
): Level {
  const given: SolveOptions = { ...checked(options), target: text("target", target) };
  const answer = search("level", "", given.knownMoves, given, unsigned("par", par), seedOf(seed));
  const made = solutionOf(answer as Answer, options);
  const board = apply(target, made, { repeats: options.repeats });
  const solution = { ...made, moves: invert(made, made.notation) };
  return { board, par, moves: made.moves, solution };
}

/** Calls one of the module's searches. All take the same first arguments, and then `more`. */
function search(
  name: string,
  board: Board,
  moves: Moves | Solution | null | undefined,
  options: SolveOptions,
  ...more: (number | bigint)[]
): Answer | null {
  const { flags, texts } = request(board, moves, options);
  // The moves may have a notation of their own. So check the result's notation too, before the
  // search.
  codeOf(options.notation);
  const split = [unsigned("part", options.part ?? 0), unsigned("parts", options.parts ?? 0)];
  const numbers = [flags, effortOf(options), shorterThanOf(options), ...split, ...more];
  return call(name, numbers, { texts, progress: progressCallback(options) });
}

function effortOf({ effort = EFFORT_DEFAULT }: SolveOptions): number {
  if (unsigned("effort", effort) > EFFORT_BEST && effort !== EFFORT_SHORTEST) {
    refuse("effort", effort, "0 to 9, or 100 for the shortest");
  }
  return effort || DEFAULT_EFFORT_LEVEL;
}

/** The module takes a negative number to mean that `shorterThan` is unset. */
function shorterThanOf({ shorterThan }: SolveOptions): number {
  return shorterThan === undefined || shorterThan === null
    ? -1
    : unsigned("shorterThan", shorterThan);
}

function solutionOf(answer: Answer, { notation = "lrud" }: SolveOptions): Solution {
  const moves = rewritten(lrudWords(answer), "lrud", notation);
  const [lowerBound, stopped] = answer.numbers;
  return { moves, lowerBound, stopped: stopped > 0, notation };
}

/**
 * The callback for the module, which has no clock and so reports at every step. The callback limits
 * how often `progress` is called, enforces the time limit, and returns whether to stop.
 */
function progressCallback({
  timeLimit,
  progress,
}: SolveOptions): (best: number, bound: number) => boolean {
  const limit = timeLimit ?? Infinity;
  if (typeof limit !== "number" || Number.isNaN(limit)) refuse("timeLimit", limit, "milliseconds");
  if (progress && typeof progress !== "function") refuse("progress", progress, "a function");
  const end = performance.now() + limit;
  let last = { best: -1, bound: -1, time: 0 };
  return (best, bound) => {
    const time = performance.now();
    const hasChanged = best !== last.best || bound !== last.bound;
    const isDue = time >= last.time + REPORT_INTERVAL_MS;
    if (progress && (hasChanged || isDue)) {
      last = { best, bound, time };
      if (progress(best, bound)) return true;
    }
    return time >= end;
  };
}

/** The board after the moves, with one row a line. */
export function apply(board: Board, moves: Moves | Solution, options: ApplyOptions = {}): string {
  const { notation, repeats } = checked(options);
  const { flags, texts } = request(board, required(moves), { notation, repeats });
  return decoded(call("apply", [flags], { texts }));
}

/**
 * The length of the moves in single shifts or `drags`, or null if they do not reach the target.
 * Beware that an empty list of moves on a solved board gives 0, which is falsy.
 */
export function check(
  board: Board,
  moves: Moves | Solution,
  options: CheckOptions = {},
): number | null {
  const { flags, texts } = request(board, required(moves), checked(options));
  return call("check", [flags], { texts, strict: options.strict })?.numbers[0] ?? null;
}

/** A random solvable board. A seed gives the same board on every machine. */
export function scramble(rows: number, columns: number, seed: number | bigint): string {
  return decoded(
    call("scramble", [unsigned("rows", rows), unsigned("columns", columns), seedOf(seed)]),
  );
}

/**
 * Exactly `count` random shifts, none of which cancels another. A seed always gives the same
 * shifts. Fewer moves may undo them: `level` makes a board of a given par.
 */
export function randomMoves(
  rows: number,
  columns: number,
  count: number,
  seed: number | bigint,
  notation: Notation = "lrud",
): string[] {
  const numbers = [unsigned("rows", rows), unsigned("columns", columns), unsigned("count", count)];
  const answer = call("random_moves", [...numbers, seedOf(seed)]);
  return rewritten(lrudWords(answer), "lrud", notation);
}

/** Moves such as ["L0", "L0"] or "L0 L0" as one string, which is "-2R0" in "row-column". */
export function formatMoves(
  moves: Moves | Solution,
  notation?: Notation,
  writtenIn?: Notation,
): string {
  const { flags, texts } = request("", required(moves), { notation: writtenIn });
  return decoded(call("convert", [flags, codeOf(notation)], { texts }));
}

/** The moves that undo `moves`, in the `notation`: a string for a string, and else an array. */
export function invert(moves: string, notation?: Notation): string;
export function invert(moves: Exclude<Moves, string> | Solution, notation?: Notation): string[];
export function invert(moves: Moves | Solution, notation?: Notation): string | string[] {
  const given = movesIn(required(moves), notation);
  const { flags, texts } = request("", given.moves, { notation: given.notation });
  const undone = decoded(call("invert", [flags], { texts }));
  return typeof moves === "string" ? undone : rewritten(wordsOf(undone), given.notation, notation);
}

function wordsOf(moves: string): string[] {
  return moves.match(/\S+/g) ?? [];
}

/**
 * Converts moves that the library wrote, one word each, to another notation, one for one. Each
 * distinct word is converted once, so there are no equal neighbours to be merged.
 */
function rewritten(words: string[], writtenIn?: Notation, notation?: Notation): string[] {
  if (codeOf(notation) === codeOf(writtenIn)) return words;
  const distinct = [...new Set(words)];
  const converted = wordsOf(formatMoves(distinct.join(" "), notation, writtenIn));
  const spellings = new Map(distinct.map((word, at) => [word, converted[at]]));
  return words.map((word) => spellings.get(word) as string);
}

function required(moves: Moves | Solution): Moves | Solution {
  return moves ?? refuse("moves", moves, "a string or an array");
}

/** A call's flags and texts, as the module reads them. */
function request(
  board: Board,
  moves: Moves | Solution | null | undefined,
  { target, wildcard, notation, repeats, drags, timeLimit }: SolveOptions,
): { flags: number; texts: (Uint8Array | undefined)[] } {
  const given = movesIn(moves, notation);
  const flags =
    codeOf(given.notation) |
    (repeats ? FLAG.REPEATS : 0) |
    (drags ? FLAG.DRAGS : 0) |
    ((timeLimit ?? Infinity) <= 0 ? FLAG.NO_TIME_LEFT : 0);
  if (typeof (wildcard ?? "") !== "string") refuse("wildcard", wildcard, 'a string, such as "?"');
  const texts = [optionalText("target", target), given.moves, optionalText("wildcard", wildcard)];
  return { flags, texts: [text("board", board), ...texts] };
}

/** A piece's moves, in LRUD. Equal moves share one string, as a solution may have millions. */
function lrudWords(answer: Piece | null): string[] {
  const fields = new Uint16Array(answer?.bytes ?? new ArrayBuffer(0));
  const names = new Map<number, string>();
  return Array.from({ length: fields.length / 3 }, (_, at) => {
    const [letter, index, amount] = [fields[3 * at], fields[3 * at + 1], fields[3 * at + 2]];
    // An index and an amount are each below 4,096, so they fit in 12 bits.
    const key = (letter << 24) | (index << 12) | amount;
    let name = names.get(key);
    if (!name) {
      name = String.fromCharCode(letter) + index + (amount > 1 ? `x${amount}` : "");
      names.set(key, name);
    }
    return name;
  });
}
