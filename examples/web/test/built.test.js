// The main flow, on the built page.

import assert from "node:assert/strict";
import test from "node:test";
import { site } from "./browser.js";

const open = site({ isBuilt: true });

for (const [picture, measure] of [
  ["Letters", "shifts"],
  ["Sunrise", "drags"],
]) {
  test(`a level of ${picture} in ${measure} is played to its end, with no network`, async (t) => {
    const { page, make, says, tiles } = await open(t);
    await page.context().setOffline(true);
    await page.selectOption("#measure", measure);
    await make(6, 6, "3", picture);
    await says("#score", /You 0\s+Par 3/);
    await page.click("#hint");
    await says("#status", "Hint: move");
    await page.click("#play");
    await says("#status", "Solved in 3!");
    assert.equal(await tiles(), await page.textContent("#goal"));
  });
}

test("a reload keeps both boards, and the address can be shared", async (t) => {
  const { page, load, make, tiles } = await open(t);
  await page.selectOption("#measure", "drags");
  await make(4, 5, "3", "Stripes");
  await page.press("#tiles", "Shift+ArrowDown");
  await load("b..$/.HH./..../....", "#paste-floor");
  await page.waitForURL(/floor=b\.\.%24/);
  const state = (tab) =>
    Promise.all(["#tiles", "#score", "#floor"].map((id) => tab.textContent(id)));
  const [before, shared] = [await state(page), await open(t, { hash: new URL(page.url()).hash })];
  assert.deepEqual(await state(shared.page), before);
  await page.reload();
  assert.deepEqual(await state(page), before);
  assert.equal(await page.inputValue("#measure"), "drags");
  assert.equal((await tiles()).length, 20);
});

test("a broken address gets a message and a game, and its text stays text", async (t) => {
  const { page, says } = await open(t, { hash: "#board=<i>,2%0A3,4&floor=<b>&tiles=toString" });
  await says("#error", "'<i>' is not a tile");
  await says("#floor-error", "“<” is not a cell");
  assert.equal(await page.locator(".error *").count(), 0);
  await says("#status", "To solve");
});
