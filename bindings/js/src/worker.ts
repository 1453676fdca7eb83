// Solves Loopover off the main thread.

import { spawn } from "#port";
import { type Board, checked, movesIn, optionalText, text } from "./arguments.js";
import { PuzzleError } from "./error.js";
import type { Level, Solution, SolveOptions } from "./loopover.js";
import type { Job, Report, Result, Thread } from "./messages.js";
import { compiledAside } from "./module.js";

export { ErrorCode, PuzzleError } from "./error.js";
export type { Board, Level, Solution };

export interface WorkerOptions extends Omit<SolveOptions, "progress"> {
  /** Hears of each improvement, and about every 100 ms. It cannot stop the search. */
  progress?: (best: number, lowerBound: number) => void;
  /** Ends the worker, and rejects with the signal's reason. A time limit keeps the best solution. */
  signal?: AbortSignal | null;
}

/** One worker is kept between calls, as its code gets faster once it has run. */
let idle: Thread | undefined;

/** As `solve` in "libpuzzles". Calls that overlap each get a worker. */
export function solve(board: Board, options: WorkerOptions = {}): Promise<Solution | null> {
  return run(board, options) as Promise<Solution | null>;
}

/** As `level` in "libpuzzles". */
export function level(
  target: Board,
  par: number,
  seed: number | bigint,
  options: Omit<WorkerOptions, "target" | "knownMoves" | "wildcard" | "shorterThan"> = {},
): Promise<Level> {
  return run(target, options, [par, seed]) as Promise<Level>;
}

function run(board: Board, options: WorkerOptions, level?: Job["level"]): Promise<Result> {
  return new Promise((resolve, reject) => {
    const { signal, progress, effort, timeLimit, shorterThan } = checked(options);
    const { notation, repeats, drags, wildcard } = options;
    signal?.throwIfAborted();
    // A framework's proxy of an array could not be sent, so these are sent as text.
    const known = movesIn(options.knownMoves, notation);
    const knownMoves = known.moves && { moves: known.moves, notation: known.notation };
    const target = optionalText("target", options.target);
    const rules = { target, notation, repeats, drags, wildcard };
    const job = {
      board: text("board", board),
      options: { ...rules, knownMoves, effort, timeLimit, shorterThan },
      level,
    };
    const thread = idle ?? spawn();
    let isOver = false;
    idle = undefined;

    const finish = (isSound: boolean): void => {
      isOver = true;
      signal?.removeEventListener("abort", abort);
      if (!isSound || idle) return thread.end();
      thread.rest();
      idle = thread;
    };
    const fail = (reason: unknown): void => {
      finish(false);
      reject(reason);
    };
    const abort = (): void => fail(signal?.reason);
    const listen = (report: Report): void => {
      if ("progress" in report) return progress?.(...report.progress);
      if ("crash" in report) throw report.crash;
      finish(true);
      if ("result" in report) resolve(report.result);
      else reject(new PuzzleError(...report.fault));
    };
    const guarded = (step: () => void): void => {
      try {
        if (!isOver) step();
      } catch (error) {
        fail(error);
      }
    };
    signal?.addEventListener("abort", abort);
    const start = (module: object): void =>
      guarded(() => thread.start({ ...job, module }, (report) => guarded(() => listen(report))));
    compiledAside().then(start, (error) => isOver || fail(error));
  });
}
