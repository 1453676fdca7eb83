// Loopover: the row and column shifts that unscramble a wrap-around grid.

import type { Board, Moves, Notation } from "./arguments.js";
import {
  checked,
  isRowColumn,
  movesIn,
  optionalText,
  refuse,
  seedOf,
  text,
  unsigned,
} from "./arguments.js";
import { type Answer, call } from "./engine.js";
import { ErrorCode, PuzzleError } from "./error.js";

export const EFFORT_DEFAULT = 0;
export const EFFORT_FASTEST = 1;
export const EFFORT_BEST = 9;
/** Searches until the solution is proven shortest, which on large boards is never. */
export const EFFORT_SHORTEST = 100;

const DEFAULT_LEVEL = 5;

const MOVES = "a string or an array";
const MOST_COUNT = 2 ** 31 - 1;

/** How often `progress` hears from a search that has found nothing new, in milliseconds. */
const REPORT_EVERY = 100;

export interface ApplyOptions {
  /** How the moves that you pass are written. The default is "lrud". */
  notation?: Notation;
  /** Whether tiles may repeat. Equal tiles are then interchangeable, and a target is needed. */
  repeats?: boolean;
}

export interface CheckOptions extends ApplyOptions {
  /** Whether a line moved by any distance is one move. */
  drags?: boolean;
  /** A spelling, such as "?". A cell of the target that holds it takes any tile. */
  wildcard?: string | null;
  /** The solved board. The default is the tiles in reading order. */
  target?: Board | null;
  /** In place of returning null, throw an error that names the first misplaced tile. */
  strict?: boolean;
}

export interface SolveOptions extends Omit<CheckOptions, "strict"> {
  /** 1 to 9, or EFFORT_SHORTEST. The default is 5. */
  effort?: number;
  /** In milliseconds. Zero stops at the first solution, and the default is no limit. */
  timeLimit?: number | null;
  /** Hears of each improvement, and about every 100 ms. Return true to stop with the best so far. */
  progress?: (best: number, lowerBound: number) => unknown;
  /** Moves that solve the board, or that made it from the target. The solution is no longer. */
  knownMoves?: Moves | Solution | null;
}

/** `progress` gets the depth reached so far, and 0. */
export type LevelOptions = Omit<SolveOptions, "target" | "knownMoves" | "wildcard">;

export interface Solution {
  /** Such as "L0", or with `drags` such as "L0x3". */
  moves: string[];
  /** No solution is shorter. If it equals the number of moves, they are proven the fewest. */
  lowerBound: number;
  /** Whether the time limit, `progress` or a lack of memory ended the search. */
  stopped: boolean;
}

/** The moves made the board from the target. Undone, they are a solution. */
export interface Level extends Solution {
  board: string;
}

/** Moves that turn the board into the target, or null if there are none. */
export function solve(board: Board, options: SolveOptions = {}): Solution | null {
  const { flags, texts } = request(board, checked(options).knownMoves, options);
  const [effort, progress] = [effortOf(options), timekeeper(options)];
  const answer = call("solve", [flags, effort], { texts, progress });
  return answer && solutionOf(answer, options.drags ? spelt(answer) : listed(answer));
}

/**
 * A board that takes `par` moves to turn into the target, or the deepest that was found. Store the
 * board, as another version may make another from the seed.
 */
export function level(
  target: Board,
  par: number,
  seed: number | bigint,
  options: LevelOptions = {},
): Level {
  const given: SolveOptions = { ...checked(options), target: text("target", target) };
  const { flags, texts } = request("", given.knownMoves, given);
  const more = [effortOf(options), unsigned("par", par), seedOf(seed)];
  const answer = call("level", [flags, ...more], { texts, progress: timekeeper(options) });
  const made = solutionOf(answer as Answer, spelt(answer));
  return { ...made, board: apply(target, made, options) };
}

function effortOf({ effort = EFFORT_DEFAULT }: SolveOptions): number {
  if (unsigned("effort", effort) > EFFORT_BEST && effort !== EFFORT_SHORTEST) {
    refuse("effort", effort, "0 to 9, or 100 for the shortest");
  }
  return effort || DEFAULT_LEVEL;
}

function solutionOf(answer: Answer, moves: string[]): Solution {
  return { moves, lowerBound: answer.number, stopped: answer.flag };
}

/** The module has no clock, and reports at every step. This says when to stop. */
function timekeeper({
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
    if (
      progress &&
      (best !== last.best || bound !== last.bound || time >= last.time + REPORT_EVERY)
    ) {
      last = { best, bound, time };
      if (progress(best, bound)) return true;
    }
    return time >= end;
  };
}

/** The board after the moves, with one row a line. */
export function apply(board: Board, moves: Moves | Solution, options: ApplyOptions = {}): string {
  const { notation, repeats } = checked(options);
  const { flags, texts } = request(board, moves ?? refuse("moves", moves, MOVES), {
    notation,
    repeats,
  });
  return decoded(call("apply", [flags], { texts }));
}

/**
 * The length of the moves in single shifts or `drags`, or null if they do not reach the target.
 * Beware that no moves on a solved board give 0, which is falsy.
 */
export function check(
  board: Board,
  moves: Moves | Solution,
  options: CheckOptions = {},
): number | null {
  const { flags, texts } = request(
    board,
    moves ?? refuse("moves", moves, MOVES),
    checked(options),
  );
  return call("check", [flags], { texts, strict: options.strict })?.number ?? null;
}

/** A random solvable board. A seed gives the same board on every machine. */
export function scramble(rows: number, columns: number, seed: number | bigint): string {
  return decoded(
    call("scramble", [unsigned("rows", rows), unsigned("columns", columns), seedOf(seed)]),
  );
}

/**
 * Exactly `count` random shifts, none of which cancels. A seed always gives the same ones. Fewer
 * moves may undo them: `level` makes a board with a true par.
 */
export function randomMoves(
  rows: number,
  columns: number,
  count: number,
  seed: number | bigint,
): string[] {
  const numbers = [unsigned("rows", rows), unsigned("columns", columns), unsigned("count", count)];
  return listed(call("random_moves", [...numbers, seedOf(seed)]));
}

/** Moves such as ["L0", "L0"] or "L0 L0" as one string, which is "-2R0" in "row-column". */
export function formatMoves(moves: string | readonly string[], notation?: Notation): string {
  const words = typeof moves === "string" ? (moves.match(/[^\s,]+/g) ?? []) : moves;
  if (!Array.isArray(words)) refuse("moves", moves, MOVES);
  const format = (items: number[]): string => {
    const texts = [undefined, undefined, new Uint8Array(Uint32Array.from(items).buffer)];
    return decoded(call("format_moves", [isRowColumn(notation)], { texts }));
  };
  const parts: string[] = [];
  let run: number[] = [];
  for (const word of words) {
    const [item, count] = parsed(word);
    if (count === undefined) {
      run.push(item);
      continue;
    }
    // A word with a count is never merged with its neighbours.
    const single = format([item]);
    const counted = count === 1 ? single : `${single}x${count}`;
    parts.push(format(run), isRowColumn(notation) ? single.replace("1", `${count}`) : counted);
    run = [];
  }
  return [...parts, format(run)].filter(Boolean).join(" ");
}

/** A move as the module takes it, and its count if it has one. */
function parsed(word: unknown): [item: number, count: number | undefined] {
  const parts =
    typeof word === "string" && /^([LRUD])([0-9]{1,4})(?:x(0*[1-9][0-9]*))?$/i.exec(word);
  if (!parts || Number(parts[3]) > MOST_COUNT) {
    const message = `'${String(word)}' is not a move; expected L, R, U or D and an index, such as L0 or L0x3`;
    throw new PuzzleError(message, ErrorCode.MOVES);
  }
  const item = parts[0].toUpperCase().charCodeAt(0) | (Number(parts[2]) << 16);
  return [item, parts[3] ? Number(parts[3]) : undefined];
}

/** A call's flags and texts, as the module reads them. */
function request(
  board: Board,
  moves: Moves | Solution | null | undefined,
  { target, wildcard, notation, repeats, drags }: CheckOptions,
): { flags: number; texts: (Uint8Array | undefined)[] } {
  const given = movesIn(moves, notation);
  const flags = Number(isRowColumn(given.notation)) | (repeats ? 2 : 0) | (drags ? 4 : 0);
  if (typeof (wildcard ?? "") !== "string") refuse("wildcard", wildcard, 'a string, such as "?"');
  const texts = [optionalText("target", target), given.moves, optionalText("wildcard", wildcard)];
  return { flags, texts: [text("board", board), ...texts] };
}

function spelt(answer: Answer | null): string[] {
  return decoded(answer).match(/\S+/g) ?? [];
}

function decoded(answer: Answer | null): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(answer?.bytes);
}

/** Equal moves share one string, as a solution may have millions. */
function listed(answer: Answer | null): string[] {
  const names = new Map<number, string>();
  return Array.from(new Uint32Array(answer?.bytes ?? new ArrayBuffer(0)), (item) => {
    let name = names.get(item);
    if (!name) names.set(item, (name = String.fromCharCode(item & 0xffff) + (item >> 16)));
    return name;
  });
}
