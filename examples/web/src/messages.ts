// Faults, in a visitor's words.

import { PuzzleError } from "libpuzzles";

/** The library speaks to programmers. Each pattern finds one of its causes, and has words for it. */
const WORDS: [RegExp, string][] = [
  [
    /row has (\d+) cells?; expected (\d+)/,
    "Each row must be as long as the first, which has $2. One has $1.",
  ],
  [
    /tile '(.*?)' is already/,
    "“$1” is there twice, and the tiles must all differ. For colours, pick a picture above.",
  ],
  [
    /tile '(.*?)' is missing/,
    "“$1” is missing. Use numbers from 0 or 1, or letters from A, with none left out.",
  ],
  [
    /no agreed order|letters run out/,
    "Use numbers from 0 or 1, or letters from A, with none left out.",
  ],
  [/'(.*)' is not a tile/, "“$1” is not a tile. Use numbers or letters."],
  [
    /at least 2x2|is not a square/,
    "A board needs at least two rows and two columns. Put each row on its own line.",
  ],
  [
    /unknown cell '(.*)';/,
    "“$1” is not a cell. Use . for floor, H for a hole, b for a start and $$ for the goal, with each row on its own line.",
  ],
  [/has no goal|a second goal/, "A board needs exactly one goal, written $$."],
  [/has no start/, "A board needs a start, written b."],
  [/size line says '(.*)'/, "The first line gives the size as $1, but the board has another."],
  [
    /was stopped.*par of (\d+)/,
    "Making a level of par $1 took too long, so the board is unchanged.",
  ],
  [
    /par of (\d+); the greatest par of this target is (\d+)/,
    "No level has par $1, so the board is unchanged. The greatest par here is $2.",
  ],
  [
    /par of (\d+) turned up/,
    "No level of par $1 was found, so the board is unchanged. Try again, or lower the par.",
  ],
  [/out of memory/, "The browser has run out of memory."],
];

function inWords(error: unknown): string {
  if (!(error instanceof PuzzleError)) return (error as Error).message;
  const place = error.line ? `Line ${error.line}: ` : "";
  for (const [pattern, words] of WORDS) {
    const cause = error.message.match(pattern)?.[0];
    if (cause) return place + cause.replace(pattern, words);
  }
  return `${place}This cannot be read as a board. Put each row on its own line, with nothing else.`;
}

/** Shows a fault where it can be seen, or clears the last one. */
export function report(place: HTMLElement, error?: unknown): void {
  place.textContent = error ? inWords(error) : "";
  if (error) place.scrollIntoView({ block: "nearest" });
}
