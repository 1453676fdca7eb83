// Runs one call in the WebAssembly module. wasm/src/lib.rs is the other side.

import { ErrorCode, PuzzleError } from "./error.js";
import { compiled, compiledAsync } from "./module.js";

/** A module's memory never shrinks, so an instance that has grown past this size is not kept. */
const MAX_IDLE_BYTES = 64 << 20;

export interface Request {
  /** The board, the target, the moves and the wildcard. */
  texts?: (Uint8Array | undefined)[];
  /** Returns whether to stop. */
  progress?: (best: number, lowerBound: number) => boolean;
  /** Whether to throw an error with the reason, and not return null, if there is no answer. */
  strict?: boolean;
}

/** Some bytes and two numbers, whose meaning depends on the call. */
export interface Piece {
  bytes: ArrayBuffer;
  numbers: [number, number];
}

/** The first piece of an answer, with any that follow it. */
export interface Answer extends Piece {
  rest: Piece[];
}

type Argument = number | bigint | boolean;

/** A call that is running. Its callback may start another, which ends first. */
interface Running {
  request: Request;
  memory: WebAssembly.Memory;
  pieces: Piece[];
  fault?: PuzzleError;
  /** What the callback threw. It is thrown again once the module has cleaned up and returned. */
  thrown?: { error: unknown };
}

let running: Running;
let instance: WebAssembly.Instance | undefined;
let isPreloaded = false;

// Pointers and sizes arrive as signed numbers.
const view = (start: number, length: number): Uint8Array<ArrayBuffer> =>
  new Uint8Array(running.memory.buffer, start >>> 0, length >>> 0);

const host = {
  text_length: (position: number): number => running.request.texts?.[position]?.length ?? -1,
  read_text: (position: number, start: number): void => {
    const text = running.request.texts?.[position] ?? [];
    view(start, text.length).set(text);
  },
  progress: (best: number, lowerBound: number): boolean => {
    try {
      return !!running.thrown || (running.request.progress?.(best, lowerBound) ?? false);
    } catch (error) {
      running.thrown = { error };
      return true;
    }
  },
  answer: (start: number, length: number, first: number, second: number): void => {
    running.pieces.push({ bytes: view(start, length).slice().buffer, numbers: [first, second] });
  },
  fault: (start: number, length: number, code: number, line: number, column: number): void => {
    const message = new TextDecoder().decode(view(start, length));
    running.fault = new PuzzleError(message, code, line || null, column || null);
  },
};

/**
 * Compiles and starts the module off the main thread, which older Chromium and Android's WebViews
 * insist on. Elsewhere this call is optional. Once its promise has resolved, every call works as
 * usual.
 */
export async function preload(): Promise<void> {
  instance = await WebAssembly.instantiate(await compiledAsync(), { host });
  isPreloaded = true;
}

/**
 * Drops the current instance. After `preload`, the runtime may forbid making an instance
 * synchronously, so the current one serves until its replacement is ready.
 */
function retire(): void {
  if (isPreloaded) preload().catch(() => (isPreloaded = false));
  else instance = undefined;
}

/** Calls the module's export `name`. Returns the answer, or null if there is none. */
export function call(name: string, numbers: Argument[], request: Request = {}): Answer | null {
  const { exports } = (instance ??= new WebAssembly.Instance(compiled(), { host }));
  const own: Running = { request, memory: exports.memory as WebAssembly.Memory, pieces: [] };
  const outer = running;
  running = own;
  try {
    (exports[name] as (...numbers: Argument[]) => void)(...numbers);
  } catch (error) {
    instance = undefined;
    retire();
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const message = `a bug in libpuzzles, please report it: ${error.message}`;
    throw new PuzzleError(message, ErrorCode.INTERNAL);
  } finally {
    running = outer;
  }
  if (own.memory.buffer.byteLength > MAX_IDLE_BYTES) retire();
  const { pieces, fault, thrown } = own;
  if (thrown) throw thrown.error;
  if (!fault) return { ...pieces[0], rest: pieces.slice(1) };
  const isNoAnswer = fault.code === ErrorCode.IMPOSSIBLE || fault.code === ErrorCode.NOT_SOLVED;
  if (isNoAnswer && !request.strict) return null;
  throw fault;
}

export function decoded(answer: Answer | null): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(answer?.bytes);
}
