// Solves Loopover off the main thread.

import { spawn } from "#port";
import type { Board, Moves } from "./arguments.js";
import { checked, movesIn, optionalText, refuse, text } from "./arguments.js";
import { PuzzleError } from "./error.js";
import type { Level, Review, Solution, Solutions, SolveOptions } from "./loopover.js";
import type { Report, Result, Task, Thread } from "./messages.js";
import { compiledAsync } from "./module.js";

export { ErrorCode, PuzzleError } from "./error.js";
export type { Board, Level, Review, Solution, Solutions };

export interface WorkerOptions extends Omit<SolveOptions, "progress"> {
  /** Called after each improvement, and about every 100 ms. It cannot stop the search. */
  progress?: (best: number, lowerBound: number) => void;
  /**
   * Ends the worker, and rejects with the signal's reason. To stop and still get the best solution,
   * use `timeLimit`.
   */
  signal?: AbortSignal | null;
}

type SearchOptions = Omit<WorkerOptions, "shorterThan" | "part" | "parts">;

/** One worker is kept between calls, as its code gets faster once it has run. */
let idle: Thread | undefined;

/** As `solve` in "libpuzzles". Calls that overlap each get a worker. */
export function solve(board: Board, options: WorkerOptions = {}): Promise<Solution | null> {
  return run(board, options, { name: "solve" }) as Promise<Solution | null>;
}

/** As `allShortest` in "libpuzzles". */
export async function allShortest(
  board: Board,
  options: Omit<SearchOptions, "effort"> & { most?: number } = {},
): Promise<Solutions | null> {
  const task = { name: "allShortest", most: checked(options).most } as const;
  return run(board, options, task) as Promise<Solutions | null>;
}

/** As `review` in "libpuzzles". */
export async function review(
  board: Board,
  moves: Moves | Solution,
  options: Omit<SearchOptions, "knownMoves"> = {},
): Promise<Review | null> {
  const game = movesIn(moves, checked(options).notation);
  const written = game.moves ?? refuse("moves", moves, "a string or an array");
  const task = { name: "review", moves: { moves: written, notation: game.notation } } as const;
  return run(board, options, task) as Promise<Review | null>;
}

/** As `level` in "libpuzzles". */
export function level(
  target: Board,
  par: number,
  seed: number | bigint,
  options: Omit<SearchOptions, "target" | "knownMoves" | "wildcard"> = {},
): Promise<Level> {
  return run(target, options, { name: "level", par, seed }) as Promise<Level>;
}

function run(board: Board, options: WorkerOptions, task: Task): Promise<Result> {
  return new Promise((resolve, reject) => {
    const { signal, progress, effort, timeLimit, shorterThan, part, parts } = checked(options);
    const { notation, repeats, drags, wildcard } = options;
    signal?.throwIfAborted();
    // A framework's proxy of an array cannot be posted to a worker, so boards and moves go as
    // bytes.
    const known = movesIn(options.knownMoves, notation);
    const knownMoves = known.moves && { moves: known.moves, notation: known.notation };
    const target = optionalText("target", options.target);
    const rules = { target, notation, repeats, drags, wildcard };
    const job = {
      board: text("board", board),
      options: { ...rules, knownMoves, effort, timeLimit, shorterThan, part, parts },
      task,
    };
    const thread = idle ?? spawn();
    let isOver = false;
    idle = undefined;

    const finish = (isReusable: boolean): void => {
      isOver = true;
      signal?.removeEventListener("abort", abort);
      if (!isReusable || idle) return thread.end();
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
    compiledAsync().then(start, (error) => isOver || fail(error));
  });
}
