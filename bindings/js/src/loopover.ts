// Loopover: the row and column shifts that unscramble a wrap-around grid.

import type { Board, Moves, Notation } from "./arguments.js";
import { checked, isRowColumn, optionalText, refuse, seedOf, text, unsigned } from "./arguments.js";
import { type Answer, call } from "./engine.js";
import { ErrorCode, PuzzleError } from "./error.js";

export const EFFORT_DEFAULT = 0;
export const EFFORT_FASTEST = 1;
export const EFFORT_BEST = 9;
/** Searches until the solution is proven shortest, which on large boards is never. */
export const EFFORT_SHORTEST = 100;

const DEFAULT_LEVEL = 5;

/** How often `progress` hears from a search that has found nothing new, in milliseconds. */
const REPORT_EVERY = 100;

export interface ApplyOptions {
  /** How the moves that you pass are written. The default is "lrud". */
  notation?: Notation;
  /** Whether tiles may repeat. Equal tiles are then interchangeable, and a target is needed. */
  repeats?: boolean;
}

export interface CheckOptions extends ApplyOptions {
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
  knownMoves?: Moves | null;
}

export interface Solution {
  /** Such as "L0". */
  moves: string[];
  /** No solution is shorter. If it equals the number of moves, they are proven the fewest. */
  lowerBound: number;
  /** Whether the time limit, `progress` or a lack of memory ended the search. */
  stopped: boolean;
}

/** Moves that turn the board into the target, or null if there are none. */
export function solve(board: Board, options: SolveOptions = {}): Solution | null {
  const { target, knownMoves, effort = EFFORT_DEFAULT } = checked(options);
  if (unsigned("effort", effort) > EFFORT_BEST && effort !== EFFORT_SHORTEST) {
    refuse("effort", effort, "0 to 9, or 100 for the shortest");
  }
  const progress = timekeeper(options);
  const texts = [
    text("board", board),
    optionalText("target", target),
    optionalText("knownMoves", knownMoves),
  ];
  const answer = call("solve", [...flags(options), effort || DEFAULT_LEVEL], { texts, progress });
  return answer && { moves: listed(answer), lowerBound: answer.number, stopped: answer.flag };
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
export function apply(board: Board, moves: Moves, options: ApplyOptions = {}): string {
  const texts = [text("board", board), undefined, text("moves", moves)];
  return decoded(call("apply", flags(checked(options)), { texts }));
}

/**
 * The length of the moves in single shifts, or null if they do not reach the target. Beware that no
 * moves on a solved board give 0, which is falsy.
 */
export function check(board: Board, moves: Moves, options: CheckOptions = {}): number | null {
  const { target, strict } = checked(options);
  const texts = [text("board", board), optionalText("target", target), text("moves", moves)];
  return call("check", flags(options), { texts, strict })?.number ?? null;
}

/** A random solvable board. A seed gives the same board on every machine. */
export function scramble(rows: number, columns: number, seed: number | bigint): string {
  return decoded(
    call("scramble", [unsigned("rows", rows), unsigned("columns", columns), seedOf(seed)]),
  );
}

/** Exactly `count` random shifts, none of which cancels. A seed always gives the same ones. */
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
  if (!Array.isArray(words)) refuse("moves", moves, "a string or an array");
  const items = Uint32Array.from(words, (word: string) => {
    if (typeof word !== "string" || !/^[LRUD][0-9]{1,4}$/i.test(word)) {
      const message = `'${String(word)}' is not a move; expected L, R, U or D and an index, such as L0`;
      throw new PuzzleError(message, ErrorCode.MOVES);
    }
    return word.toUpperCase().charCodeAt(0) | (Number(word.slice(1)) << 16);
  });
  const texts = [undefined, undefined, new Uint8Array(items.buffer)];
  return decoded(call("format_moves", [isRowColumn(notation)], { texts }));
}

function flags({ notation, repeats }: ApplyOptions): boolean[] {
  return [isRowColumn(notation), Boolean(repeats)];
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
