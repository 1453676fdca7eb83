// The Loopover half of the page.

import { recalled, remember } from "../address.js";
import { report } from "../messages.js";
import { element, onLoad, type Place } from "../page.js";
import { Game } from "./game.js";
import { listen } from "./gestures.js";
import { describe, parse, spell } from "./moves.js";
import { PICTURES } from "./pictures.js";
import { draw, slide } from "./view.js";
import type { Way } from "./way.js";

const LETTERS = "Letters";
const FIRST = { start: "AECD/FBGH/IJKL/PMNO", picture: LETTERS, drags: false };

/** A solution is played at this many milliseconds a move, or faster to end in the second time. */
const MOVE_TIME = 300;
const PLAY_TIME = 10_000;

const valueOf = (id: string): string => element(id).value;
const inDrags = (): boolean => valueOf("measure") === "drags";
const fail = (error: unknown): void => report(element("error"), error);

let game = new Game(FIRST);
let cursor: Place = [0, 0];
/** It stays until a move is made. */
let hint: string | undefined;
/** The search or the replay that is running, and what to say of it. */
let task: { controller: AbortController; note: string } | undefined;

/** The way that the visitor wants help with. */
function help(): Way {
  return valueOf("scope") === "row" && game.way.moves.length ? game.nextRow.way : game.way;
}

function advice(): string {
  const way = help();
  if (!game.way.moves.length) return game.played.length ? `Solved in ${game.count}!` : "Solved.";
  const subject = way === game.way ? "To solve" : `To finish row ${game.nextRow.row + 1}`;
  const bound = way.isProven ? "proven shortest" : `at least ${way.lowerBound} needed`;
  return `${subject}: ${way.moves.length}, ${bound}.${hint ? ` Hint: move ${describe(hint)}.` : ""}`;
}

function show(): void {
  const { par, played, setup } = game;
  draw(game, cursor, hint);
  tell();
  element("score").textContent = `You ${game.count}\nPar ${par.moves.length}`;
  element("undo").disabled = !played.length;
  const moves = { par: par.moves.join(" "), played: played.join(" ") };
  remember({ board: game.start, tiles: setup.picture, count: valueOf("measure"), ...moves });
}

function tell(): void {
  element("status").textContent = `${advice()} ${task?.note ?? ""}`.trim();
  element("stop").disabled = !task;
}

function stop(): void {
  task?.controller.abort();
  task = undefined;
  tell();
}

/** Ends the running task, and starts this one. */
async function run(note: string, job: (signal: AbortSignal) => Promise<void>): Promise<void> {
  stop();
  const { signal } = (task = { controller: new AbortController(), note }).controller;
  show();
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
  if (signal.aborted) return;
  task = undefined;
  show();
}

/** Only what an effort has finished is shown, so stopping never loses that. */
async function search(efforts: number[], signal: AbortSignal): Promise<void> {
  for (const effort of efforts) {
    await help().improve(effort, signal);
    const isAtStart = !game.played.length && game.way.moves.length <= game.par.moves.length;
    if (isAtStart) game.par.moves = game.way.moves;
    show();
  }
}

function begin(next: Game): void {
  [game, cursor, hint] = [next, [0, 0], undefined];
  element("measure").value = game.rules.drags ? "drags" : "shifts";
  void run("Searching…", async (signal) => {
    await search([3, 5], signal);
    if (game.played.length) await game.par.improve(5, signal);
  });
}

/** Shows what has just been played. */
function moved(moves: string[]): void {
  hint = undefined;
  show();
  if (moves.length === 1) slide(game.size, parse(moves[0]));
}

async function play(signal: AbortSignal): Promise<void> {
  const { moves } = help();
  const [start, each] = [performance.now(), Math.min(MOVE_TIME, PLAY_TIME / moves.length)];
  for (let done = 0; done < moves.length && !signal.aborted;) {
    // A slow screen gets several moves a frame.
    const due = moves.slice(done, 1 + Math.floor((performance.now() - start) / each));
    done += due.length;
    if (due.length) {
      game.move(due);
      moved(due);
    }
    await new Promise(requestAnimationFrame);
  }
}

element("new").onsubmit = (event) => {
  event.preventDefault();
  fail(undefined);
  const size: Place = [Number(valueOf("rows")), Number(valueOf("columns"))];
  void run("Making a level…", async (signal) =>
    begin(await Game.make(size, valueOf("picture"), inDrags(), Number(valueOf("depth")), signal)),
  );
};
onLoad(
  element("paste"),
  (start) => {
    begin(new Game({ start, picture: LETTERS, drags: inDrags() }));
    fail(undefined);
  },
  fail,
);
element("measure").onchange = () =>
  begin(new Game({ ...game.setup, drags: inDrags(), known: game.par.moves, played: game.played }));
element("scope").onchange = () => {
  hint = undefined;
  void run("Searching…", (signal) => search([4], signal));
};
element("undo").onclick = () => {
  stop();
  moved(game.undo());
};
element("hint").onclick = () =>
  run("Searching…", async (signal) => {
    // The way in hand is a good hint, even if no worker can look for a better.
    await search([4], signal).catch(() => signal.throwIfAborted());
    hint = help().moves[0];
  });
element("play").onclick = () =>
  run("Playing…", async (signal) => {
    await search([5], signal).catch(() => signal.throwIfAborted());
    await play(signal);
  });
element("search").onclick = () =>
  run("Searching harder…", (signal) => search([5, 6, 7, 8, 9], signal));
element("stop").onclick = stop;

listen({
  size: () => game.size,
  cursor: () => cursor,
  point(place) {
    cursor = place;
    show();
  },
  grab: stop,
  move(drag) {
    stop();
    game.move([spell(drag)]);
    hint = undefined;
  },
});

element("picture").append(...[LETTERS, ...Object.keys(PICTURES)].map((name) => new Option(name)));
try {
  const moves = (name: string): string[] | undefined =>
    recalled(name).match(/[LRUD][\dx]+/g) ?? undefined;
  const [start, picture, drags] = [
    recalled("board"),
    recalled("tiles"),
    recalled("count") === "drags",
  ];
  if (start)
    game = new Game({ start, picture, drags, known: moves("par"), played: moves("played") });
} catch (error) {
  fail(error);
}
element("picture").value = game.rules.repeats ? game.setup.picture : LETTERS;
[element("rows").value, element("columns").value] = game.size.map(String);
begin(game);
