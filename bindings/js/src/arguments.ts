// Converts JavaScript's values to the library's, and throws for a value that does not fit.

import { ErrorCode, PuzzleError } from "./error.js";

type Tile = string | number;

/** Text in any form, rows as strings, or a grid of characters or numbers. */
export type Board = string | Uint8Array | ArrayLike<Tile | ArrayLike<Tile>>;

/** Such as "L0 U2" or ["L0", "U2"]. */
export type Moves = string | Uint8Array | readonly string[];

/** In the order of the C interface's codes. */
const NOTATIONS = ["lrud", "row-column", "lrud-from-1", "programmer"] as const;

/** The same moves in each: "L0 L0 U2", "-2R0 -1C2", "L1 L1 U3" and "-2R0 1C2". */
export type Notation = (typeof NOTATIONS)[number];

/** As much of a solution as is needed to read its moves. */
export interface WrittenMoves {
  moves: Moves;
  notation?: Notation;
}

export function refuse(name: string, value: unknown, expected: string): never {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new PuzzleError(`${name} is ${shown}; expected ${expected}`, ErrorCode.ARGUMENT);
}

/** The library's limit on a text. Checking it here saves copying the text into the module first. */
const MAX_BYTES = 512 << 20;

export function text(name: string, value: Board): Uint8Array {
  const bytes = encoded(name, value);
  if (bytes.length <= MAX_BYTES) return bytes;
  throw new PuzzleError("the text is longer than the limit of 512 MiB", ErrorCode.TOO_LARGE);
}

function encoded(name: string, value: Board): Uint8Array {
  if (value instanceof Uint8Array) return value;
  const written = typeof value === "string" ? value : writeRows(name, value);
  // An encoder would silently replace half of a surrogate pair. So end the text there, with bytes
  // that are not UTF-8: the library refuses those, and reports their place.
  const broken = written.search(/\p{Surrogate}/u);
  const bytes = new TextEncoder().encode(broken < 0 ? written : written.slice(0, broken + 1));
  return broken < 0 ? bytes : bytes.fill(0xff, -3);
}

export function optionalText(name: string, value?: Board | null): Uint8Array | undefined {
  return value === undefined || value === null ? undefined : text(name, value);
}

/** A level does not count as a solution: it has both `moves` that make it and a `solution`. */
function isSolution(given: unknown): given is WrittenMoves {
  return typeof given === "object" && given !== null && "moves" in given && !("solution" in given);
}

/** Moves as text, with their notation. A solution's own notation applies to its moves. */
export function movesIn(
  given: Moves | WrittenMoves | null | undefined,
  notation?: Notation,
): { moves: Uint8Array | undefined; notation: Notation | undefined } {
  if (!isSolution(given)) return { moves: optionalText("moves", given), notation };
  return { moves: text("moves", given.moves), notation: given.notation };
}

/**
 * Writes the rows as lines of text if that is safe, and else as a list literal. Lines are the
 * fastest to read, and give an error its column in the row. A list is needed if lines would lose
 * where a row starts or ends, or if the items may be the single cells of a square board. The C++
 * and Python wrappers choose by the same rule.
 */
function writeRows(name: string, given: ArrayLike<unknown>): string {
  if (typeof given?.length !== "number") refuse(name, given, "a string or an array");
  const rows = Array.from(given);
  const areLines = rows.length > 1 && rows.every(isLine) && !mayBeCells(rows);
  return areLines ? rows.join("\n") : literal(name, rows);
}

/** Whether the row is one line, not empty, with no space or tab at either end. */
function isLine(row: unknown): row is string {
  return typeof row === "string" && row !== "" && !/^[ \t]|[ \t]$|[\r\n]/.test(row);
}

function mayBeCells(rows: string[]): boolean {
  const areCells = rows.every((row) => mayBeCharacter(row) || /^[\d.]+$/.test(row));
  return areCells && rows.some(mayBeCharacter);
}

/** Whether the row could be one character: any number of code points, at most one in ASCII. */
function mayBeCharacter(row: string): boolean {
  return !/\p{ASCII}\P{ASCII}*\p{ASCII}/u.test(row);
}

/** The rows as a JSON array, with one row a line, so that an error's line number is its row. */
function literal(name: string, rows: unknown[]): string {
  const plain = (_: string, item: unknown): unknown => {
    if (ArrayBuffer.isView(item)) return Array.from(item as Uint8Array);
    if (typeof item === "string" || Array.isArray(item) || Number.isFinite(item)) return item;
    return refuse(`an item of ${name}`, item, "a string, a number or an array");
  };
  return `[${rows.map((row) => JSON.stringify(row, plain)).join(",\n")}]`;
}

export function unsigned(name: string, value: number): number {
  return typeof value === "number" && value >>> 0 === value
    ? value
    : refuse(name, value, "a whole number from 0 to 4294967295");
}

export function seedOf(seed: number | bigint): bigint {
  const value = Number.isSafeInteger(seed) ? BigInt(seed) : seed;
  return typeof value === "bigint" && BigInt.asUintN(64, value) === value
    ? value
    : refuse("seed", seed, "a whole number from 0 and below 2 ** 53, or a bigint below 2n ** 64n");
}

export function codeOf(notation: Notation = "lrud"): number {
  const code = NOTATIONS.indexOf(notation);
  return code >= 0 ? code : refuse("notation", notation, `one of "${NOTATIONS.join('", "')}"`);
}

/**
 * Refuses options that are not an object, so that a target passed in their place is not ignored.
 */
export function checked<T>(options: T): T {
  const isObject = typeof options === "object" && options !== null && !("length" in options);
  return isObject ? options : refuse("options", options, "an object, such as { target }");
}
