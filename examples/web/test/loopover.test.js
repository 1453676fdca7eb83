import assert from "node:assert/strict";
import test from "node:test";
import { CHROMIUM, site } from "./browser.js";

const open = site();
const length = async (page) => Number((await page.textContent("#status")).match(/: (\d+)/)[1]);

test("the page is served the package as it was last built, not a copy", async (t) => {
  const { page } = await open(t);
  const loaded = await page.evaluate(
    "performance.getEntriesByType('resource').map((file) => file.name)",
  );
  assert.ok(
    loaded.some((name) => name.includes("/bindings/js/dist/index.js")),
    String(loaded),
  );
});

test("a drag is counted in the chosen measure, and can be undone", async (t) => {
  const { page, drag, load, middle, says, tiles } = await open(t);
  await load("DEABC/FGHIJ/KLMNO");
  await drag([await middle("#tiles", 3), await middle("#tiles", 1)]);
  await says("#score", /You 2\s+Par 2/);
  await page.selectOption("#measure", "drags");
  await says("#score", /You 1\s+Par 1/);
  await says("#status", "Solved in 1!");
  await page.click("#undo");
  assert.equal(await tiles(), "DEABCFGHIJKLMNO");
  await says("#score", "You 0");
});

test("the right button moves nothing, and a click moves the outline that the keys use", async (t) => {
  const { page, drag, load, middle, tiles } = await open(t);
  await load("ABC/DEF/GHI");
  await drag([await middle("#tiles", 0), await middle("#tiles", 1)], "right");
  await drag([await middle("#tiles", 4)]);
  assert.equal(await page.textContent("#tiles:focus .cursor"), "E");
  await page.keyboard.press("Shift+ArrowLeft");
  assert.equal(await tiles(), "ABCEFDGHI");
  assert.equal(await page.textContent(".cursor"), "E");
});

for (const [reducedMotion, slid] of [
  ["no-preference", 4],
  ["reduce", 0],
]) {
  test(`with motion at ${reducedMotion}, ${slid} tiles slide`, CHROMIUM, async (t) => {
    const { page } = await open(t, { reducedMotion });
    await page.evaluate(
      "document.addEventListener('keydown', () => { window.slid = document.getAnimations().length })",
    );
    await page.press("#tiles", "Shift+ArrowLeft");
    assert.equal(await page.evaluate("window.slid"), slid);
  });
}

test("a hint marks its line until a move is made", async (t) => {
  const { page, load, says } = await open(t);
  await load("ABC/FDE/GHI");
  await page.click("#hint");
  await says("#status", "1, proven shortest. Hint: move row 2 left.");
  await page.press("#tiles", "ArrowDown");
  assert.deepEqual(await page.locator("[data-hint=L]").allTextContents(), ["F", "D", "E"]);
  await page.press("#tiles", "Shift+ArrowLeft");
  assert.equal(await page.locator("[data-hint]").count(), 0);
});

test("help with the next row does that row alone", async (t) => {
  const { page, idle, load, says, tiles } = await open(t);
  await load("ABCD/HLGJ/MFOK/PEIN");
  await page.selectOption("#scope", "row");
  await says("#status", "To finish row 2");
  await page.click("#play");
  await idle();
  assert.match(await tiles(), /^ABCDEFGH(?!IJKLMNOP)/);
});

test("stopping keeps the length that was shown, and a bad paste does not end a search", async (t) => {
  const { page, load, make, says } = await open(t);
  await make(8, 8, "Random");
  await page.click("#search");
  await load("AB\nC");
  await says("#error", /^line 2/);
  await says("#status", "Searching harder…");
  const best = await length(page);
  await page.click("#stop:enabled");
  await says("#status", /needed\.$/);
  assert.ok((await length(page)) <= best && best < 150);
});

test("a long solution plays in ten seconds of the page's clock, however slow its frames", async (t) => {
  const { page, make, says } = await open(t);
  await make(20, 20, "Random");
  await page.clock.install();
  await page.click("#play");
  await says("#score", /You [1-9]/);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.clock.runFor(50);
  await says("#status", "Solved in");
});

test("a new board is never solved", async (t) => {
  const { page, make } = await open(t);
  for (let turn = 0; turn < 25; turn++) {
    await make(2, 2, "Random", "Stripes");
    assert.match(await page.textContent("#status"), /To solve/);
  }
});

test("on a phone on its side, the board and its hint are in view together", async (t) => {
  const { page } = await open(t, { viewport: { width: 740, height: 360 } });
  await page.evaluate("document.getElementById('tiles').scrollIntoView()");
  await page.click("#hint");
  for (const id of ["#tiles", "#status", "#hint"]) {
    const { y, height } = await page.locator(id).boundingBox();
    assert.ok(y > -1 && y + height <= 360, id);
  }
  assert.ok((await page.locator("#floor").boundingBox()).height <= 360);
});

test("on a phone, New says at once that it is working, where that can be seen", async (t) => {
  const { page } = await open(t, { viewport: { width: 360, height: 560 } });
  const [note, top] = await page.evaluate(`{
    const tiles = document.getElementById("tiles");
    document.getElementById("new").requestSubmit();
    [getComputedStyle(tiles, "::after").content, tiles.getBoundingClientRect().top];
  }`);
  assert.ok(note.includes("Making a level"), note);
  assert.ok(top < 500);
  await page.waitForFunction(`getComputedStyle(tiles, "::after").content === "none"`);
});

test("New, pressed twice, does not scroll the page", async (t) => {
  const { page } = await open(t, { viewport: { width: 360, height: 560 } });
  await page.evaluate(`[1, 2].forEach(() => document.getElementById("new").requestSubmit())`);
  assert.equal(await page.evaluate("scrollY"), 0);
});

test("picking a tile does not start a search that was stopped", async (t) => {
  const { page, make } = await open(t);
  await make(8, 8, "Random");
  await page.evaluate(`
    tiles.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", shiftKey: true }));
    document.getElementById("stop").click();
    tiles.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
    window.isStopped = document.getElementById("stop").disabled;
  `);
  assert.ok(await page.evaluate("isStopped"));
});
