/** The C interface's codes. */
export const ErrorCode = {
  IMPOSSIBLE: -1,
  ARGUMENT: -2,
  BOARD: -3,
  TARGET: -4,
  MOVES: -5,
  TOO_LARGE: -6,
  MEMORY: -7,
  INTERNAL: -8,
  NOT_SOLVED: -9,
  NOT_FOUND: -10,
  STOPPED: -11,
} as const;

/** Bad input, a limit, a lack of memory, or a search that found nothing or was stopped. */
export class PuzzleError extends Error {
  override name = "PuzzleError";

  constructor(
    message: string,
    /** One of `ErrorCode`. */
    readonly code: number,
    /** The place in the text at fault, from 1, or null if there is none. */
    readonly line: number | null = null,
    readonly column: number | null = null,
  ) {
    super(message);
  }
}
