// Faults, in a visitor's words.

import { PuzzleError } from "libpuzzles";

/** The library's advice names options that this page does not have. */
const ADVICE: [RegExp, string][] = [
  [/repeat/i, "The tiles of a pasted board must all differ. For colours, pick a picture above."],
  [/target/, "Use numbers from 0 or 1, or letters from A, with none left out."],
];

function inWords(error: unknown): string {
  if (!(error instanceof PuzzleError)) return (error as Error).message;
  const message = error.message[0].toUpperCase() + error.message.slice(1);
  const advice = ADVICE.find(([pattern]) => pattern.test(message.split("; ").at(-1) ?? ""))?.[1];
  return advice ? `${message.split("; ")[0]}. ${advice}` : `${message}.`;
}

/** Shows a fault where it can be seen, or clears the last one. */
export function report(place: HTMLElement, error?: unknown): void {
  place.textContent = error ? inWords(error) : "";
  if (error) place.scrollIntoView({ block: "nearest" });
}
