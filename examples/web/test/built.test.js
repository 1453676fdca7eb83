// The main flow, on the built page.

import assert from "node:assert/strict";
import test from "node:test";
import { CHROMIUM, site } from "./browser.js";

const open = site({ isBuilt: true });

for (const [picture, measure] of [
  ["Letters", "shifts"],
  ["Sunrise", "drags"],
]) {
  test(
    `a level of ${picture} in ${measure} is played to its end, with no network`,
    CHROMIUM,
    async (t) => {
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
    },
  );
}

test("a reload keeps both boards and the settings, and the address can be shared", async (t) => {
  const { page, load, make, tiles } = await open(t);
  await page.selectOption("#measure", "drags");
  await make(4, 5, "3", "Stripes");
  await page.press("#tiles", "Shift+ArrowDown");
  await load("b..$/.HH./..../....", "#paste-floor");
  const settings = { picture: "Sunrise", rows: "7", columns: "3", depth: "12", scope: "row" };
  for (const [id, value] of Object.entries(settings)) {
    if (/rows|columns/.test(id)) await page.fill(`#${id}`, value);
    else await page.selectOption(`#${id}`, value);
    await page.locator(`#${id}`).blur();
  }
  await page.check("[value='b']");
  await page.waitForURL(/brush=b/);
  const state = (tab) =>
    Promise.all(["#tiles", "#score", "#floor"].map((id) => tab.textContent(id)));
  const [before, shared] = [await state(page), await open(t, { hash: new URL(page.url()).hash })];
  assert.deepEqual(await state(shared.page), before);
  await page.reload();
  assert.deepEqual(await state(page), before);
  assert.equal(await page.inputValue("#measure"), "drags");
  assert.equal((await tiles()).length, 20);
  for (const id in settings) assert.equal(await page.inputValue(`#${id}`), settings[id]);
  assert.ok(await page.isChecked("[value='b']"));
});

test("a reload straight after a move keeps it", async (t) => {
  const { page, says } = await open(t);
  await page.evaluate(`
    const press = { key: "ArrowLeft", shiftKey: true };
    document.getElementById("tiles").dispatchEvent(new KeyboardEvent("keydown", press));
    window.isOld = true;
    location.reload();
  `);
  await page.waitForFunction("!window.isOld");
  await says("#score", "You 1");
});

test("a damaged address is named as the cause, and what is whole of it is kept", async (t) => {
  const { page, says } = await open(t, {
    hash: "#board=<i>,2%0A3,4&floor=<b>&tiles=toString&rows=99",
  });
  await says("#error", "address is damaged");
  await says("#floor-error", "address is damaged");
  await says("#status", "To solve");
  assert.equal(await page.inputValue("#rows"), "5");
  for (const [more, isNamed, shown] of [
    ["par=L9&played=R1", false, "CABFDE"],
    ["played=R1+L9", true, "CABDEF"],
    ["played=R1+%3Ci%3E", true, "CABDEF"],
  ]) {
    const { page, tiles } = await open(t, { hash: `#board=CAB/DEF&${more}` });
    assert.deepEqual(
      [/damaged/.test(await page.textContent("#error")), await tiles()],
      [isNamed, shown],
    );
  }
});
