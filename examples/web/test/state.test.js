// What the page says must be true of the board on screen.

import assert from "node:assert/strict";
import test from "node:test";
import { scramble, solve } from "libpuzzles";
import { site } from "./browser.js";

const open = site();
const RANDOM = scramble(5, 5, 1);

test("changing the measure never loses the solution in hand", async (t) => {
  const { page, idle, load, numbers } = await open(t);
  await load(scramble(8, 8, 1));
  const pars = [];
  for (const measure of ["shifts", "drags", "shifts", "drags"]) {
    await page.selectOption("#measure", measure);
    await idle();
    pars.push((await numbers("#score"))[1]);
  }
  assert.ok(pars[1] <= pars[0] && pars[2] <= pars[0] && pars[3] <= pars[1], String(pars));
});

test("the par is settled even if the player moves at once, or wants only a row", async (t) => {
  const { page, idle, numbers } = await open(t, { hash: "#scope=row" });
  await page.fill("#paste textarea", RANDOM);
  await page.evaluate(`
    document.getElementById("paste").requestSubmit();
    const press = { key: "ArrowLeft", shiftKey: true };
    document.getElementById("tiles").dispatchEvent(new KeyboardEvent("keydown", press));
  `);
  await idle();
  const [count, par] = await numbers("#score");
  assert.ok(count === 1 && par <= solve(RANDOM).moves.length + 2, String(par));
});

test("after an undo, help with the next row is for the board as it is again", async (t) => {
  const { page, idle, load, press, says } = await open(t, { hash: "#scope=row" });
  await load("DABC/HEFG/IJKL/MNOP");
  await press("Shift+ArrowLeft");
  await says("#status", "To finish row 2: 1,");
  await page.click("#undo");
  await idle();
  await page.click("#hint");
  await says("#status", "To finish row 1: 1, proven shortest. Hint: move row 1 left.");
});

test("in drags, one gesture is one move and one undo", async (t) => {
  const { page, load, press, says, tiles } = await open(t, { hash: "#count=drags" });
  await load("DEABC/FGHIJ/KLMNO");
  await press("Shift+ArrowLeft", "Shift+ArrowLeft");
  await says("#status", "Solved in 2!");
  await press("Control+z");
  await says("#score", /You 1\s+Par 1/);
  await press("Control+z");
  await page.keyboard.down("Shift");
  await press("ArrowLeft", "ArrowLeft");
  await page.keyboard.up("Shift");
  await says("#status", "Solved in 1! No solution is shorter.");
  await page.click("#undo");
  assert.equal(await tiles(), "DEABCFGHIJKLMNO");
});

test("a level that is not made is reported, and the board stays", async (t) => {
  const { page, make, press, says, tiles } = await open(t);
  const before = await tiles();
  await make(2, 2, "12");
  await says("#error", "the greatest par of this target is 4. Try a lower par.");
  await page.evaluate(`
    document.getElementById("new").requestSubmit();
    document.getElementById("stop").click();
  `);
  await says("#error", "not finished, so the board is unchanged");
  assert.equal(await tiles(), before);
  await make(20, 20, "12", "Stripes", false);
  await press("Shift+ArrowLeft");
  await says("#score", "Par 12");
});

test("no bound of 0 is shown while a long solution is followed", async (t) => {
  const { page, load, says } = await open(t);
  await load(scramble(12, 12, 1));
  await page.evaluate(`{
    const status = document.getElementById("status");
    const note = () => (window.said += status.textContent);
    new MutationObserver(note).observe(status, { childList: true });
  }`);
  await page.click("#play");
  await says("#status", "Solved in");
  const said = await page.evaluate("window.said");
  assert.ok(/at least \d+ needed/.test(said) && !/at least 0/.test(said));
});
