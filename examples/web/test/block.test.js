import assert from "node:assert/strict";
import test from "node:test";
import { cells, CHROMIUM, PHONE, site } from "./browser.js";

const open = site();

test("tapping the marked cells stops the block", CHROMIUM, async (t) => {
  const { page, rest, says } = await open(t, { viewport: PHONE });
  await says("#verdict", /Shortest win: 4 rolls\. Fewest holes: [1-8]/);
  await rest("#floor");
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
  await says("#floor-error", "this row has 2 cells; expected 4");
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
  await says("#floor-error", "unknown cell");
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

test("the size fields stay where they are as the board grows", async (t) => {
  for (const viewport of [{ width: 1280, height: 800 }, PHONE]) {
    const { page, load } = await open(t, { viewport });
    await load("b..$/....", "#paste-floor");
    await page.focus("#floor-rows");
    const before = await page.locator("#floor-rows").boundingBox();
    for (const rows of ["3", "4", "30"]) {
      await page.fill("#floor-rows", rows);
      assert.equal((await cells(page)).length, 4 * Number(rows));
      assert.deepEqual(await page.locator("#floor-rows").boundingBox(), before);
    }
  }
});

test("a size that is typed holds through a click on the board, and through Shift+Tab", async (t) => {
  const { page, drag, load, middle } = await open(t);
  await load("b..$/....", "#paste-floor");
  await page.fill("#floor-rows", "3");
  await drag([await middle("#floor", 11)]);
  assert.deepEqual(
    [await cells(page), await page.inputValue("#floor-rows")],
    ["b..$.......H", "3"],
  );
  await page.fill("#floor-rows", "4");
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.evaluate("document.activeElement.parentElement.id"), "floor");
});

test("cells that a smaller size hides outlast an edit", async (t) => {
  const { page, drag, load, middle } = await open(t);
  await load("b..$/..../HH.b", "#paste-floor");
  await page.fill("#floor-rows", "2");
  await drag([await middle("#floor", 5)]);
  assert.equal(await cells(page), "b..$.H..");
  await page.fill("#floor-rows", "3");
  assert.equal(await cells(page), "b..$.H..HH.b");
});

test("on a phone on its side, the board and its answer are in view together", async (t) => {
  for (const viewport of [
    { width: 740, height: 360 },
    { width: 568, height: 320 },
  ]) {
    const { page } = await open(t, { viewport });
    await page.evaluate("document.getElementById('floor').scrollIntoView()");
    for (const id of ["#floor", "#verdict"]) {
      const { y, height } = await page.locator(id).boundingBox();
      assert.ok(y > -1 && y + height <= viewport.height, id);
    }
  }
});

test("a size of two digits is one edit, and one that is too large is none", async (t) => {
  const { page, load } = await open(t);
  await load("b..$/..../....", "#paste-floor");
  for (const [typed, rows] of [
    ["12", 12],
    ["40", 12],
  ]) {
    await page.fill("#floor-rows", "");
    await page.keyboard.type(typed);
    await page.keyboard.press("Tab");
    assert.equal((await cells(page)).length, 4 * rows);
    assert.equal(await page.inputValue("#floor-rows"), String(rows));
  }
  await page.click("#unpaint");
  assert.equal(await cells(page), "b..$........");
});
