// What is learned at one position reaches the others, and outlasts a reload.

import assert from "node:assert/strict";
import test from "node:test";
import { apply, scramble, solve } from "libpuzzles";
import { site } from "./browser.js";

const open = site();
const ARROWS = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };

/** A value in the address, which may lag behind the page. */
const saved = (page, name) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);

function savedLengths(page) {
  const lists = saved(page, "par").split(",");
  return lists.map((moves) => moves.split(" ").length);
}

/** Plays the hint as a player would, with the keys. */
async function followHint({ page, press }) {
  await page.click("#hint");
  const cell = page.locator("[data-hint]").first();
  const direction = await cell.getAttribute("data-hint");
  await cell.click();
  await press(`Shift+${ARROWS[direction]}`);
}

/** Opens a game in which the moves have been played. */
const resume = (t, board, played) =>
  open(t, { hash: `#${new URLSearchParams({ board, played: played.join(" ") })}` });

test("a search reaches the position before it, the par and a reload", async (t) => {
  const tools = await open(t);
  const { page, idle, load, numbers, says } = tools;
  await load(scramble(7, 7, 1));
  await idle();
  const [before] = await numbers("#status");
  await followHint(tools);
  await page.click("#search");
  await page.waitForFunction(
    `document.getElementById("status").textContent.match(/\\d+/)[0] < ${before - 1}`,
  );
  await page.click("#stop");
  const [found] = await numbers("#status");
  await page.waitForURL(() => savedLengths(page).includes(found));
  for (const step of [() => {}, () => page.reload()]) {
    await step();
    await says("#score", "You 1");
    assert.ok((await numbers("#status"))[0] <= found && (await numbers("#score"))[1] <= found + 1);
  }
  await page.click("#undo");
  assert.ok((await numbers("#status"))[0] <= found + 1);
});

test("the par falls as soon as the hints find a shorter way", async (t) => {
  const tools = await open(t);
  const { page, idle, load, numbers } = tools;
  // The hints beat this board's first par.
  await load(scramble(5, 5, 2));
  for (await idle(); !/^Solved/.test(await page.textContent("#status")); await idle()) {
    const [[count, par], [left]] = [await numbers("#score"), await numbers("#status")];
    assert.equal(par, count + left);
    await followHint(tools);
  }
  const [count, par] = await numbers("#score");
  assert.ok(par <= count);
});

test("a reload keeps the par in the other measure", async (t) => {
  const { page, idle, load, numbers } = await open(t);
  await load(scramble(8, 8, 1));
  await idle();
  const [, inShifts] = await numbers("#score");
  await page.selectOption("#measure", "drags");
  await idle();
  const [, inDrags] = await numbers("#score");
  await page.waitForURL(() => savedLengths(page).includes(inDrags));
  await page.reload();
  await page.locator("#tiles > :first-child").waitFor();
  const atOnce = await page.evaluate(`{
    measure.value = "shifts";
    measure.dispatchEvent(new Event("change"));
    Number(score.textContent.match(/\\d+$/)[0]);
  }`);
  assert.ok(atOnce <= inShifts, `${atOnce} against ${inShifts}`);
});

test("a hint stays while better solutions are found, and Play takes the best", async (t) => {
  const { page, numbers, says } = await open(t);
  await page.fill("#paste textarea", scramble(6, 6, 1));
  const rough = await page.evaluate(`
    for (const button of ["#paste button", "#hint", "#search"]) document.querySelector(button).click();
    document.getElementById("status").textContent;
  `);
  await says("#status", /To solve: [34]\d,/);
  await page.click("#stop");
  await says("#status", rough.match(/Hint: [^.]*\./)[0]);
  const [length] = await numbers("#status");
  assert.ok(length < Number(rough.match(/\d+/)[0]));

  // A fresh hint is the first move of the solution that is announced, and that is played.
  await page.waitForURL(() => savedLengths(page)[0] === length);
  const [par] = saved(page, "par").split(",");
  const [marked, status] = await page.evaluate(`{
    hint.click();
    const marked = document.querySelector("[data-hint]").dataset.hint;
    const status = document.getElementById("status").textContent;
    play.click();
    [marked, status];
  }`);
  assert.deepEqual([marked, Number(status.match(/\d+/g).at(-1)) - 1], [par[0], Number(par[1])]);
  await says("#status", `Solved in ${length}!`);
  await page.waitForURL(() => saved(page, "played") === par);
});

test("at the end, the player hears where they left a shortest path", async (t) => {
  const { load, press, says } = await open(t);
  await load("DABC/HEFG/IJKL/MNOP");
  await press("Shift+ArrowLeft", "ArrowDown", "ArrowDown", "Shift+ArrowRight", "Shift+ArrowLeft");
  await press("ArrowUp", "Shift+ArrowLeft");
  await says("#status", "Solved in 4! The shortest takes 2. You left it at move 2: row 3 right.");
  await press("Control+z");
  await says("#status", /^To solve: 1, proven shortest\.$/);
});

test("the par is the length that the look back gives", async (t) => {
  // The default effort misses this board's shortest solution.
  const board = scramble(2, 8, 25);
  const { page, numbers } = await resume(t, board, solve(board, { effort: 1 }).moves);
  const [, length] = (await page.textContent("#status")).match(/takes (\d+)/);
  assert.equal((await numbers("#score"))[1], Number(length));
});

test("a look back that proves nothing says that it is working, and then its best", async (t) => {
  const board = scramble(7, 7, 1);
  const { moves } = solve(board, { effort: 1 });
  const tools = await resume(t, board, moves.slice(0, -1));
  assert.equal(solve(apply(board, moves.slice(0, -1))).moves.length, 1);
  await followHint(tools);
  await tools.says("#status", "Looking back…");
  await tools.idle();
  const [, par] = await tools.numbers("#score");
  await tools.says("#status", `The best known takes ${par}. You probably left it at move`);
});
