// The one state that the Loopover half is drawn from, and what the page says of it.

import { recalled, remember } from "../address.js";
import type { Place } from "../page.js";
import { Game } from "./game.js";
import { describe } from "./moves.js";
import type { Way } from "./position.js";

export const LETTERS = "Letters";
const FIRST = "AECD/FBGH/IJKL/PMNO";

export type Note = "Making a level…" | "Playing…" | "Searching harder…";

export interface State {
  game: Game;
  cursor: Place;
  /** Whether help is for the next row alone. */
  isByRow: boolean;
  /** The board that a hint was asked for. */
  hinted?: Game["now"];
  /** What has been found out about games that have ended. */
  reviews: WeakMap<Game, string>;
  /** What the visitor has started, and the searches that the page starts for itself. */
  task?: { note: Note; controller: AbortController };
  thinking?: AbortController;
}

/** The way that the visitor wants help with. */
export function helpOf({ game, isByRow }: State): Way {
  return isByRow && !game.isSolved ? game.nextRow : game.way;
}

export function hintOf(state: State): string | undefined {
  return state.hinted === state.game.now ? helpOf(state).moves[0] : undefined;
}

export function statusOf(state: State): string {
  const { game, reviews, task } = state;
  const [way, hint] = [helpOf(state), hintOf(state)];
  const subject = way === game.way ? "To solve" : `To finish row ${way.aim.rows}`;
  const bound = way.isProven ? "proven shortest" : `at least ${way.lowerBound} needed`;
  const ending = game.count ? `Solved in ${game.count}!` : "Solved.";
  return [
    game.isSolved ? ending : `${subject}: ${way.moves.length}, ${bound}.`,
    reviews.get(game),
    hint && `Hint: move ${describe(hint)}.`,
    task?.note,
  ]
    .filter(Boolean)
    .join(" ");
}

export function save({ start, picture, drags, par, played }: Game): void {
  const count = drags ? "drags" : "shifts";
  const moves = { par: par.moves.join(" "), played: played.join(" ") };
  remember({ board: start.board, tiles: picture, count, ...moves });
}

/** The game in the address, or as much of it as is whole. */
export function savedGame(): { game: Game; isDamaged: boolean } {
  const [board, picture] = [recalled("board") || FIRST, recalled("tiles")];
  const drags = recalled("count") === "drags";
  const moves = (name: string): string[] => {
    if (!/^([LRUD]\d+(x[1-9]\d?)?( |$))*$/.test(recalled(name))) throw new Error("damaged");
    return recalled(name).match(/\S+/g) ?? [];
  };
  // The par can be worked out again, so its loss is not worth a word.
  const tries = [
    () => Game.of(board, picture, drags, moves("par")).after(moves("played")),
    () => Game.of(board, picture, drags).after(moves("played")),
    () => Game.of(board, picture, drags),
  ];
  for (const attempt of tries) {
    try {
      return { game: attempt(), isDamaged: attempt === tries[2] };
    } catch {
      continue;
    }
  }
  return { game: Game.of(FIRST, LETTERS, drags), isDamaged: true };
}
