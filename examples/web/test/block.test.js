import assert from "node:assert/strict";
import test from "node:test";
import { CHROMIUM, PHONE, site } from "./browser.js";

const open = site();
const cells = (page) =>
  page.locator("#floor > *").evaluateAll((all) => all.map((cell) => cell.dataset.cell).join(""));

test("tapping the marked cells stops the block", CHROMIUM, async (t) => {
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
  for (const [id, side, expected] of [
    ["#floor-columns", "1", "b.H"],
    ["#floor-columns", "4", "b.H..$..H..."],
    ["#floor-rows", "4", "b.H..$..H......."],
  ]) {
    await page.fill(id, side);
    await page.press(id, "Enter");
    assert.equal(await cells(page), expected);
  }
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

test("a paste is read as the library reads it", async (t) => {
  const { page, load, says } = await open(t);
  for (const text of ['{"b..$", ".H.."}', "b..$ .H..", "b . . $\n. H . ."]) {
    await load("b$", "#paste-floor");
    await load(text, "#paste-floor");
    assert.deepEqual([await cells(page), await page.inputValue("#floor-rows")], ["b..$.H..", "2"]);
  }
  await load("b..$,.H..", "#paste-floor");
  await says("#floor-error", "each row on its own line");
  await load("b.$", "#paste-floor");
  assert.equal(await page.textContent("#floor-error"), "");
});

test("each undo changes the board, and Ctrl+Z is one", async (t) => {
  const { page, drag, load, middle } = await open(t);
  await load("b..$/....", "#paste-floor");
  await page.click("#clear");
  for (const at of [5, 6, 6]) await drag([await middle("#floor", at)]);
  for (const expected of ["b..$.H..", "b..$...."]) {
    await page.keyboard.press("Control+z");
    assert.equal(await cells(page), expected);
  }
  await page.keyboard.press("Control+z");
  assert.ok(await page.isDisabled("#unpaint"));
});

test("the board stays where it is as the answer changes", async (t) => {
  const { page, drag, load, middle } = await open(t, { viewport: { width: 320, height: 740 } });
  await load("b..b..$/......./.......", "#paste-floor");
  await load("x", "#paste-floor");
  await page.evaluate("scrollTo(0, 1e6)");
  const [before, verdict] = [await middle("#floor", 6), await page.textContent("#verdict")];
  await drag([before]);
  assert.notEqual(await page.textContent("#verdict"), verdict);
  assert.deepEqual(await middle("#floor", 6), before);
});

test("a finger that goes up scrolls, and one that goes sideways paints", CHROMIUM, async (t) => {
  const { page, middle, touch } = await open(t, { viewport: PHONE });
  const before = await cells(page);
  const swipe = async (right, down) => {
    const { x, y } = await middle("#floor", 21);
    await touch("touchStart", { x, y });
    for (let step = 1; step <= 10; step++) {
      await touch("touchMove", { x: x + right * step, y: y + down * step });
    }
    await touch("touchEnd");
  };
  await swipe(10, 0);
  assert.notEqual(await cells(page), before);
  await page.click("#unpaint");
  const top = await page.evaluate("scrollY");
  await swipe(0, 10);
  await page.waitForFunction(`scrollY < ${top}`);
  assert.equal(await cells(page), before);
  assert.ok(await page.isDisabled("#unpaint"));
});
