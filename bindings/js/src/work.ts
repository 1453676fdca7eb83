// What a worker does with a job.

import { PuzzleError } from "./error.js";
import { level, solve, type SolveOptions } from "./loopover.js";
import type { Job, Report } from "./messages.js";
import { useModule } from "./module.js";

export function work(job: Job, report: (report: Report) => void): void {
  useModule(job.module);
  try {
    const progress = (best: number, bound: number): void =>
      void report({ progress: [best, bound] });
    const options = { ...job.options, progress } as SolveOptions;
    report({
      result: job.level ? level(job.board, ...job.level, options) : solve(job.board, options),
    });
  } catch (error) {
    if (!(error instanceof PuzzleError)) throw error;
    report({ fault: [error.message, error.code, error.line, error.column] });
  }
}
