// The Loopover half of the page.

import { Game } from "./game.js";
import { element, lay, placeOf } from "./page.js";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};
const WAYS: Record<string, string> = { L: "left", R: "right", U: "up", D: "down" };

const tiles = element("tiles");
const status = element("status");
const stop = element<HTMLButtonElement>("stop");
const numberIn = (id: string): number => Number(element<HTMLInputElement>(id).value);

let game = Game.level(5, 5, 10);
/** The tile that the keys or the pointer hold. */
let cursor = [0, 0];
/** The search or the replay that is running. */
let task = new AbortController();

function draw(note = ""): void {
  const { rows, solved, way, lowerBound } = game;
  const columns = rows[0].length;
  const cells = rows.flat().map((name, at) => {
    const [cell, home] = [document.createElement("div"), solved.indexOf(name)];
    const hue = (300 * Math.floor(home / columns)) / rows.length;
    cell.textContent = name;
    cell.style.background = `hsl(${hue} 70% ${86 - (24 * (home % columns)) / columns}%)`;
    cell.classList.toggle("cursor", at === cursor[0] * columns + cursor[1]);
    return cell;
  });
  lay(tiles, columns, cells);
  const bound = way.length === lowerBound ? "proven shortest" : `at least ${lowerBound} needed`;
  status.textContent = way.length ? `Moves to solve: ${way.length}, ${bound}. ${note}` : "Solved.";
}

/** Ends the running task, and starts this one. */
async function run(job: (signal: AbortSignal) => Promise<void> | void): Promise<void> {
  task.abort();
  const { signal } = (task = new AbortController());
  element("error").textContent = "";
  stop.disabled = false;
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) element("error").textContent = (error as Error).message;
  }
  if (!signal.aborted) stop.disabled = true;
}

/** Each effort's answer is kept, so stopping loses only the one in hand. */
async function search(efforts: number[], signal: AbortSignal): Promise<void> {
  for (const effort of efforts) {
    if (game.way.length === game.lowerBound) break;
    const progress = (best: number): void => draw(`Searching at effort ${effort}, now at ${best}…`);
    await game.improve({ effort, signal, progress });
  }
  draw();
}

function start(event: Event, make: () => Game): void {
  event.preventDefault();
  void run((signal) => {
    [game, cursor] = [make(), [0, 0]];
    draw();
    return search([3, 5], signal);
  });
}

/** Moves the cursor one cell, and perhaps its line with it. */
function step(down: number, right: number, carries: boolean): void {
  const [row, column] = cursor;
  const [rows, columns] = [game.rows.length, game.rows[0].length];
  cursor = [(row + down + rows) % rows, (column + right + columns) % columns];
  if (carries) {
    void run(() => game.move(right ? "LR"[+(right > 0)] + row : "UD"[+(down > 0)] + column));
  }
  draw();
}

element("new").onsubmit = (event) =>
  start(event, () => Game.level(numberIn("rows"), numberIn("columns"), numberIn("shifts")));
element("paste").onsubmit = (event) =>
  start(event, () => new Game(element<HTMLTextAreaElement>("text").value));
element("search").onclick = () => run((signal) => search([5, 6, 7, 8, 9], signal));
stop.onclick = () => run(() => draw());

element("hint").onclick = () =>
  run(async (signal) => {
    await search([4], signal);
    const [way, line] = [game.way[0]?.[0], Number(game.way[0]?.slice(1)) + 1];
    draw(`Hint: move ${"LR".includes(way) ? "row" : "column"} ${line} ${WAYS[way]}.`);
  });

element("play").onclick = () =>
  run(async (signal) => {
    await search([5], signal);
    const pause = Math.min(300, 10_000 / game.way.length);
    while (game.way.length && !signal.aborted) {
      game.move(game.way[0]);
      draw();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  });

tiles.onkeydown = (event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  step(...STEPS[event.key], event.shiftKey);
};

tiles.onpointerdown = (down) => {
  const place = (event: PointerEvent): number[] =>
    placeOf(event, tiles, game.rows.length, game.rows[0].length);
  const held = place(down);
  cursor = [...held];
  tiles.setPointerCapture(down.pointerId);
  tiles.onlostpointercapture = () => (tiles.onpointermove = null);
  tiles.onpointermove = (event) => {
    if (event.pointerId !== down.pointerId) return;
    const [row, column] = place(event);
    for (; held[1] !== column; held[1] += Math.sign(column - held[1]))
      step(0, Math.sign(column - held[1]), true);
    for (; held[0] !== row; held[0] += Math.sign(row - held[0]))
      step(Math.sign(row - held[0]), 0, true);
  };
};

draw();
void run((signal) => search([5], signal));
