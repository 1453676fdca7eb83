// What a worker does with a job.

import { PuzzleError } from "./error.js";
import { allShortest, level, review, type Solution, solve, type SolveOptions } from "./loopover.js";
import type { Job, Report, Result } from "./messages.js";
import { useModule } from "./module.js";

export function work(job: Job, report: (report: Report) => void): void {
  useModule(job.module);
  try {
    const progress = (best: number, bound: number): void =>
      void report({ progress: [best, bound] });
    const options = { ...job.options, progress } as SolveOptions;
    report({ result: perform(job, options) });
  } catch (error) {
    if (!(error instanceof PuzzleError)) throw error;
    report({ fault: [error.message, error.code, error.line, error.column] });
  }
}

function perform({ board, task }: Job, options: SolveOptions): Result {
  switch (task.name) {
    case "solve":
      return solve(board, options);
    case "allShortest":
      return allShortest(board, { ...options, most: task.most });
    case "review":
      return review(board, task.moves as Solution, options);
    case "level":
      return level(board, task.par, task.seed, options);
  }
}
