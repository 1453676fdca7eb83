import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, site } from "./browser.js";

const open = site();
const cells = (page) =>
  page.locator("#floor > *").evaluateAll((all) => all.map((cell) => cell.dataset.cell).join(""));

test("tapping the marked cells stops the block", async (t) => {
  const { page, says } = await open(t, { viewport: PHONE });
  await says("#verdict", /Shortest win: 4 rolls\. Fewest holes: [1-8]/);
  for (const cut of await page.locator("#floor .cut").elementHandles()) await cut.tap();
  await says("#verdict", "The block cannot win. Fewest holes: 0.");
  await page.locator("#floor [data-cell='$']").tap();
  await says("#verdict", "Paint a goal.");
});

test("the goal erases nothing that it crosses", async (t) => {
  const { page, drag, load, middle } = await open(t);
  await load("$HbH./...../.....", "#paste-floor");
  await page.check("[value='$']");
  await drag(await Promise.all([0, 1, 2, 3, 4].map((at) => middle("#floor", at))));
  assert.equal(await cells(page), ".HbH$..........");
});

test("a quick stroke has no gaps and one undo, and one from outside paints nothing", async (t) => {
  const { page, drag, load, middle } = await open(t);
  await load('["b..$.", ".....", "....."]', "#paste-floor");
  const [left, right] = [await middle("#floor", 5), await middle("#floor", 9)];
  await drag([{ x: left.x - left.width, y: left.y }, left, right]);
  assert.equal(await cells(page), "b..$...........");
  await drag([left, right]);
  assert.equal(await cells(page), "b..$.HHHHH.....");
  await page.click("#unpaint");
  assert.equal(await cells(page), "b..$...........");
});

test("the board can be resized and cleared, and a bad paste changes nothing", async (t) => {
  const { page, load, says } = await open(t);
  await load("b.H\n.$.\nH..", "#paste-floor");
  await page.fill("#size", "4");
  await page.press("#size", "Enter");
  assert.equal(await cells(page), "b.H..$..H.......");
  await page.click("#clear");
  await load("b..$/..", "#paste-floor");
  await says("#floor-error", "as long as the first");
  assert.equal(await cells(page), "b....$..........");
});

test("the board is one tab stop, works by keys, and says what its marks are", async (t) => {
  const { page, load } = await open(t);
  await load("b..$/..../....", "#paste-floor");
  assert.equal(await page.locator("#floor [tabindex='0']").count(), 1);
  assert.equal(await page.textContent("#floor"), "S●✕✕G●");
  await page.press("#floor [tabindex='0']", "ArrowRight");
  assert.equal(
    await page.getAttribute(":focus", "aria-label"),
    "Row 1, column 2: floor, one of the fewest holes",
  );
  await page.keyboard.press("Space");
  assert.equal(await cells(page), "bH.$........");
});
