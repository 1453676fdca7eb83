// The WebAssembly module, which is compiled when it is first needed.

import { BINARY } from "./binary.js";

let module: WebAssembly.Module | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

/** The module as a `.wasm` file, for a runtime that will not compile one from bytes. */
export function moduleBytes(): Uint8Array {
  // `BINARY` is hexadecimal. The digits 0 to 9 are codes 48 to 57, and a to f are 97 to 102.
  const digit = (at: number): number => (BINARY.charCodeAt(at) - 48) % 39;
  const bytes = new Uint8Array(BINARY.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = 16 * digit(2 * at) + digit(2 * at + 1);
  return bytes;
}

/**
 * Sets the `WebAssembly.Module` to use, for a runtime that must itself compile the file from
 * `moduleBytes`. Call this before anything else.
 */
export function useModule(given: object): void {
  module = given as WebAssembly.Module;
}

/** @internal */
export function compiled(): WebAssembly.Module {
  try {
    return (module ??= new WebAssembly.Module(moduleBytes() as BufferSource));
  } catch (cause) {
    return refuse(cause);
  }
}

/** @internal */
export async function compiledAsync(): Promise<WebAssembly.Module> {
  if (module) return module;
  compiling ??= WebAssembly.compile(moduleBytes() as BufferSource);
  return (module = await compiling.catch(refuse));
}

function refuse(cause: unknown): never {
  compiling = undefined;
  const advice = "allow 'wasm-unsafe-eval', or see `preload` and `useModule` in its README";
  throw new Error(`libpuzzles could not be compiled here; ${advice}: ${cause}`, { cause });
}
