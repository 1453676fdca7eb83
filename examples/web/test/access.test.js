// The keyboard, and sight.

import assert from "node:assert/strict";
import test from "node:test";
import axe from "axe-core";
import { CHROMIUM, PHONE, site } from "./browser.js";

const open = site();
const style = (page, selector, name) =>
  page.evaluate(`getComputedStyle(document.querySelector("${selector}")).${name}`);

for (const options of [{}, { colorScheme: "dark" }, { viewport: PHONE }]) {
  test(
    `axe finds no fault with ${JSON.stringify(options)}`,
    options.colorScheme && CHROMIUM,
    async (t) => {
      const { page, load } = await open(t, options);
      await load("AB\nC");
      await page.click("#hint");
      await page.evaluate(axe.source);
      const faults = await page.evaluate("axe.run().then((result) => result.violations)");
      assert.deepEqual(
        faults.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    },
  );
}

test("the page is dark if the system is", CHROMIUM, async (t) => {
  const { page } = await open(t, { colorScheme: "dark" });
  assert.equal(await style(page, "h1", "color"), "rgb(255, 255, 255)");
});

test("holes and pictures keep their colours when colours are forced", CHROMIUM, async (t) => {
  const { page, make } = await open(t, { forcedColors: "active" });
  await make(4, 4, "3", "Stripes");
  for (const pair of [
    ["#floor [data-cell='H']", "#floor [data-cell='.']"],
    ["#goal :first-child", "#goal :last-child"],
  ]) {
    const [one, other] = await Promise.all(
      pair.map((cell) => style(page, cell, "backgroundColor")),
    );
    assert.notEqual(one, other);
  }
});

test("a button that is disabled hands the focus on", async (t) => {
  const { page, make, press } = await open(t);
  await make(8, 8, "Random");
  await press("Shift+ArrowLeft");
  await page.click("#clear");
  for (const [button, heir] of [
    ["#undo", "tiles"],
    ["#unpaint", "verdict"],
    ["#stop", "status"],
  ]) {
    if (button === "#stop") await page.click("#search");
    await page.press(button, "Enter");
    await page.locator(`${button}:disabled`).waitFor();
    assert.equal(await page.evaluate("document.activeElement.id"), heir);
  }
});

test("Alt+Left is left to the browser", async (t) => {
  const { page } = await open(t);
  for (const board of ["#tiles", "#floor > *"]) {
    const isFree = (altKey) =>
      page.evaluate(`document.querySelector("${board}").dispatchEvent(new KeyboardEvent(
        "keydown", { key: "ArrowLeft", altKey: ${altKey}, bubbles: true, cancelable: true }))`);
    assert.deepEqual([await isFree(true), await isFree(false)], [true, false]);
  }
});

test("Ctrl+Z in a field that takes text leaves the boards alone", async (t) => {
  const { page, press } = await open(t);
  await press("Shift+ArrowLeft");
  await page.click("#clear");
  for (const field of ["#rows", "#paste textarea", "#floor-rows", "#paste-floor textarea"]) {
    await page.press(field, "Control+z");
  }
  assert.ok((await page.isEnabled("#undo")) && (await page.isEnabled("#unpaint")));
});

test("the hinted line and the placeholder stand out in both themes", CHROMIUM, async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await open(t, { colorScheme });
    await page.click("#hint");
    await page.evaluate(axe.source);
    const contrast = (one, other) =>
      page.evaluate(`{
        const { Color, getContrast } = axe.commons.color;
        const colour = (selector, name, part) =>
          new Color().parseString(getComputedStyle(document.querySelector(selector), part)[name]);
        getContrast(colour(...${JSON.stringify(one)}), colour(...${JSON.stringify(other)}));
      }`);
    const placeholder = ["textarea", "color", "::placeholder"];
    assert.ok((await contrast(placeholder, ["textarea", "backgroundColor"])) >= 4.5, colorScheme);
    const [hinted, plain] = ["[data-hint]", "#tiles > :not([data-hint])"];
    assert.ok((await contrast([hinted, "borderTopColor"], [plain, "borderTopColor"])) >= 4.5);
  }
});
