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
  /** The hinted move, which stays until the board or the question changes. */
  hint?: string;
  /** The visitor starts a `task`, and the page starts `thinking` for itself. */
  task?: { note: Note; controller: AbortController };
  thinking?: AbortController;
}

/** The way that the visitor wants help with. */
export function helpOf({ game, isByRow }: State): Way {
  return isByRow && !game.isSolved ? game.nextRow : game.way;
}

export function statusOf(state: State): string {
  const { game, hint, task, thinking } = state;
  const way = helpOf(state);
  const subject = way === game.way ? "To solve" : `To finish row ${way.aim.rows}`;
  const bound = way.isProven ? "proven shortest" : `at least ${way.lowerBound} needed`;
  const ending = game.count ? `Solved in ${game.count}!` : "Solved.";
  return [
    game.isSolved ? ending : `${subject}: ${way.moves.length}, ${bound}.`,
    game.verdict ?? (thinking && game.isSolved && game.count && "Looking back…"),
    hint && `Hint: move ${describe(hint)}.`,
    task?.note,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Bounds are left out, as an address may be forged. Moves can be checked. */
export function save({ start, now, picture, drags, played }: Game): void {
  const known = new Set([...start.ways, ...now.ways].map(({ moves }) => moves.join(" ")));
  const moves = { par: [...known].join(), played: played.join(" ") };
  remember({ board: start.board, tiles: picture, count: drags ? "drags" : "shifts", ...moves });
}

/** The game in the address, or as much of it as is whole. */
export function savedGame(): { game: Game; isDamaged: boolean } {
  const [board, played] = ["board", "played"].map(recalled);
  const drags = recalled("count") === "drags";
  const first = attempt(() => Game.of(board, recalled("tiles"), drags));
  if (!first) return { game: Game.of(FIRST, LETTERS, drags), isDamaged: Boolean(board || played) };
  const isWritten = /^([LRUD]\d+(x[1-9]\d?)?( |$))*$/.test(played);
  const resumed = isWritten && attempt(() => first.after(played.match(/\S+/g) ?? []));
  const game = resumed || first;
  // Each saved list is offered to each way. One that fits none can be worked out again.
  for (const { par, way, nextRow } of [game, game.counting(!drags)]) {
    for (const moves of recalled("par").split(",")) {
      for (const each of [par, way, nextRow]) attempt(() => each.offer(moves.split(" ")));
    }
  }
  return { game, isDamaged: !resumed };
}

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
