// Runs one call in the WebAssembly module. wasm/src/lib.rs is the other side.

import { ErrorCode, PuzzleError } from "./error.js";
import { compiled } from "./module.js";

/** A module's memory never shrinks, so an instance that has grown past this is not kept. */
const MOST_IDLE_BYTES = 64 << 20;

export interface Request {
  /** The board, the target, the moves and the wildcard. */
  texts?: (Uint8Array | undefined)[];
  /** Returns whether to stop. */
  progress?: (best: number, lowerBound: number) => boolean;
  /** Whether "no answer" is thrown, with its reason. */
  strict?: boolean;
}

export interface Answer {
  bytes: ArrayBuffer;
  number: number;
  flag: boolean;
}

type Argument = number | bigint | boolean;

class Instance {
  private readonly exports: WebAssembly.Exports;
  private request: Request = {};
  private outcome?: Answer | PuzzleError;

  constructor(module: WebAssembly.Module) {
    // Pointers and sizes arrive as signed numbers.
    const view = (start: number, length: number): Uint8Array<ArrayBuffer> =>
      new Uint8Array(this.memory, start >>> 0, length >>> 0);
    const host = {
      text_length: (position: number): number => this.request.texts?.[position]?.length ?? -1,
      read_text: (position: number, start: number): void => {
        const text = this.request.texts?.[position] ?? [];
        view(start, text.length).set(text);
      },
      progress: (best: number, lowerBound: number): boolean =>
        this.request.progress?.(best, lowerBound) ?? false,
      answer: (start: number, length: number, number: number, flag: number): void => {
        this.outcome = { bytes: view(start, length).slice().buffer, number, flag: flag !== 0 };
      },
      fault: (start: number, length: number, code: number, line: number, column: number): void => {
        const message = new TextDecoder().decode(view(start, length));
        this.outcome = new PuzzleError(message, code, line || null, column || null);
      },
    };
    this.exports = new WebAssembly.Instance(module, { host }).exports;
  }

  get memory(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  run(name: string, numbers: Argument[], request: Request): Answer | PuzzleError | undefined {
    this.request = request;
    (this.exports[name] as (...numbers: Argument[]) => void)(...numbers);
    const outcome = this.outcome;
    [this.request, this.outcome] = [{}, undefined];
    return outcome;
  }
}

let idle: Instance | undefined;

/** The answer, or null if there is none. */
export function call(name: string, numbers: Argument[], request: Request = {}): Answer | null {
  // An instance is put back only if its call returns. So whatever is thrown through it does no
  // harm, and a call from within a callback gets its own.
  let instance = idle;
  let outcome;
  idle = undefined;
  try {
    instance ??= new Instance(compiled());
    outcome = instance.run(name, numbers, request);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const message = `a bug in libpuzzles, please report it: ${error.message}`;
    throw new PuzzleError(message, ErrorCode.INTERNAL);
  }
  if (instance.memory.byteLength <= MOST_IDLE_BYTES) idle = instance;
  if (!(outcome instanceof PuzzleError)) return outcome ?? null;
  const isVerdict = outcome.code === ErrorCode.IMPOSSIBLE || outcome.code === ErrorCode.NOT_SOLVED;
  if (isVerdict && !request.strict) return null;
  throw outcome;
}
