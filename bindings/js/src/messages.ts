// What passes between `worker.ts` and `work.ts`.

import type { Board, WrittenMoves } from "./arguments.js";
import type { Level, Review, Solution, Solutions, SolveOptions } from "./loopover.js";

export interface Job {
  /** The compiled module, so that the worker's script need not hold it. */
  module: object;
  board: Board;
  options: Omit<SolveOptions, "knownMoves"> & { knownMoves?: WrittenMoves };
  task: Task;
}

/** The call to make, with its own arguments. For a level, the board is the target. */
export type Task =
  | { name: "solve" }
  | { name: "allShortest"; most: number | undefined }
  | { name: "review"; moves: WrittenMoves }
  | { name: "level"; par: number; seed: number | bigint };

export type Result = Solution | Solutions | Review | Level | null;

export type Report =
  | { progress: [best: number, lowerBound: number] }
  | { result: Result }
  | { fault: [message: string, code: number, line: number | null, column: number | null] }
  | { crash: unknown };

/** A worker, as the main thread sees it. */
export interface Thread {
  /** Sends a job. The thread keeps the process alive until `rest` is called. */
  start(job: Job, listen: (report: Report) => void): void;
  rest(): void;
  end(): void;
}
