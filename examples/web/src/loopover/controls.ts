// The Loopover half of the page. Each control changes the state, and then shows it.

import { ErrorCode } from "libpuzzles";
import { keep } from "../address.js";
import { element, onLoad, onUndo, type Place, report } from "../page.js";
import { Game, PAR_EFFORT } from "./game.js";
import { listen } from "./gestures.js";
import { parse, spell } from "./moves.js";
import { PICTURES } from "./pictures.js";
import type { Way } from "./position.js";
import { lookBack } from "./review.js";
import { helpOf, LETTERS, type Note, save, savedGame, type State } from "./state.js";
import { draw, slide } from "./view.js";

type Job = (signal: AbortSignal) => Promise<unknown>;

/** A solution is played at `MOVE_MS` a move, or faster if that would take over `PLAY_MS`. */
const MOVE_MS = 300;
const PLAY_MS = 10_000;

const ADVICE = {
  [ErrorCode.BOARD]: "This page takes distinct tiles: letters from A, or numbers from 0 or 1.",
  [ErrorCode.NOT_FOUND]: "Try a lower par.",
  [ErrorCode.STOPPED]: "Try again.",
};

const valueOf = (id: string): string => element(id).value;
const fail = (error: unknown): void => report("error", error, ADVICE);

const { game, isDamaged } = savedGame();
const state: State = { game, cursor: [0, 0], isByRow: false };

function show(): void {
  draw(state);
  save(state.game);
}

function change(changes: Partial<State>): void {
  if (changes.game && changes.game.now !== state.game.now) fail(undefined);
  if (changes.game || "isByRow" in changes) state.hint = undefined;
  Object.assign(state, changes);
  show();
  if (!state.thinking) void think();
}

/** The player may have moved on from `game` when the search ends. */
async function improve(game: Game, way: Way, effort: number, signal: AbortSignal): Promise<void> {
  await way.improve(effort, signal);
  game.share();
  state.game.share();
}

/** The most pressing unknown. Efforts 3 and 4 answer within a few frames. */
function nextThought(): Job | undefined {
  const { game } = state;
  const help = state.task?.note === "Playing…" ? game.par : helpOf(state);
  const wanted: [Way, number][] = [
    [game.par, 3],
    [help, 3],
    [game.par, PAR_EFFORT],
    [help, 4],
  ];
  const [way, effort = 0] =
    wanted.find(([way, effort]) => way.effort < effort && !way.isProven) ?? [];
  if (way) return (signal) => improve(game, way, effort, signal);
  if (!game.isSolved || !game.count || game.verdict) return undefined;
  return async (signal) => (game.verdict = await lookBack(game, signal));
}

/** Works in the background until nothing is left, even across moves. */
async function think(): Promise<void> {
  if (!nextThought()) return;
  const { signal } = (state.thinking = new AbortController());
  await reporting(signal, async () => {
    for (let job; !signal.aborted && (job = nextThought()); await job(signal)) show();
  });
  if (signal.aborted) return;
  state.thinking = undefined;
  show();
}

async function reporting(signal: AbortSignal, job: Job): Promise<void> {
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
}

function endTask(next?: Note): void {
  if (state.task?.note === "Making a level…" && next !== state.task.note) {
    fail(new Error("The new level was not finished, so the board is unchanged."));
  }
  state.task?.controller.abort();
  state.task = undefined;
}

function endAll(): void {
  endTask();
  state.thinking?.abort();
  state.thinking = undefined;
}

/** Ends the running task, and starts this one. */
async function run(note: Note, job: Job): Promise<void> {
  endTask(note);
  const controller = new AbortController();
  change({ task: { note, controller } });
  await reporting(controller.signal, job);
  if (!controller.signal.aborted) change({ task: undefined });
}

/** The visitor takes over. A level that is being made does not depend on the board, and goes on. */
function interrupt(): void {
  if (state.task?.note !== "Making a level…") endTask();
}

function begin(game: Game): void {
  endAll();
  change({ game, cursor: [0, 0] });
}

async function play(signal: AbortSignal): Promise<void> {
  const { moves } = helpOf(state);
  const [start, each] = [performance.now(), Math.min(MOVE_MS, PLAY_MS / moves.length)];
  for (let done = 0; done < moves.length && !signal.aborted;) {
    // A slow screen gets several moves a frame.
    const due = moves.slice(done, 1 + Math.floor((performance.now() - start) / each));
    done += due.length;
    if (due.length) change({ game: state.game.after(due) });
    if (due.length === 1) slide(state.game.size, parse(due[0]));
    await new Promise(requestAnimationFrame);
  }
}

element("new").onsubmit = (event) => {
  event.preventDefault();
  const size: Place = [Number(valueOf("rows")), Number(valueOf("columns"))];
  void run("Making a level…", async (signal) => {
    const [picture, par] = [valueOf("picture"), Number(valueOf("depth"))];
    const game = await Game.make(size, picture, state.game.drags, par, signal);
    state.task = undefined;
    begin(game);
  });
};
onLoad(element("paste"), (text) => begin(Game.of(text, LETTERS, state.game.drags)), fail);
element("measure").onchange = () => {
  endTask();
  change({ game: state.game.counting(valueOf("measure") === "drags") });
};
element("scope").onchange = () => {
  interrupt();
  change({ isByRow: valueOf("scope") === "row" });
};
onUndo(element("undo"), () => {
  const last = state.game.played.slice(-1).map(parse)[0];
  if (!last) return;
  interrupt();
  change({ game: state.game.undone() });
  slide(state.game.size, { ...last, cells: -last.cells });
});
element("hint").onclick = () => {
  if (state.task?.note === "Playing…") endTask();
  change({ hint: helpOf(state).moves[0] });
};
element("play").onclick = () => run("Playing…", play);
element("search").onclick = () =>
  run("Searching harder…", async (signal) => {
    const [{ game }, way] = [state, helpOf(state)];
    // Only what an effort has finished is shown, so stopping never loses that.
    for (const effort of [5, 6, 7, 8, 9]) await improve(game, way, effort, signal).then(show);
  });
element("stop").onclick = () => {
  endAll();
  show();
};

listen({
  state,
  point: (cursor) => draw(Object.assign(state, { cursor })),
  grab() {
    interrupt();
    show();
  },
  move(game, drag) {
    interrupt();
    change({ game: drag.cells ? game.after([spell(drag)]) : game });
  },
});

element("picture").append(...[LETTERS, ...Object.keys(PICTURES)].map((name) => new Option(name)));
for (const id of ["picture", "rows", "columns", "depth", "scope"]) keep(element(id));
if (isDamaged) fail(new Error("The game in this address is damaged, so this one starts afresh."));
change({ isByRow: valueOf("scope") === "row" });
