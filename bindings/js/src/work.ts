// What a worker does with a job.

import { PuzzleError } from "./error.js";
import { solve } from "./loopover.js";
import type { Job, Report } from "./messages.js";

export function work({ board, options }: Job, report: (report: Report) => void): void {
  try {
    const progress = (best: number, bound: number): void => void report({ progress: [best, bound] });
    report({ solution: solve(board, { ...options, progress }) });
  } catch (error) {
    if (!(error instanceof PuzzleError)) throw error;
    report({ fault: [error.message, error.code, error.line, error.column] });
  }
}
