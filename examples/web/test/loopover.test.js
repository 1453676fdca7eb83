import assert from "node:assert/strict";
import test from "node:test";
import { CHROMIUM, PHONE, site } from "./browser.js";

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

test("on a phone, a drag keeps to its line and to its finger", CHROMIUM, async (t) => {
  const { page, make, middle, says, touch } = await open(t, { viewport: PHONE });
  await make(20, 20, "3");
  const { x, y, width } = await middle("#tiles", 42);
  await touch("touchStart", { x, y });
  await touch("touchMove", { x, y: y + 6 });
  await touch("touchEnd");
  await says("#score", "You 0");
  const [first, second] = [
    { x: x + 2 * width, y: y + 10, id: 0 },
    { x, y: y + 99, id: 1 },
  ];
  await touch("touchStart", { x, y, id: 0 });
  await touch("touchMove", first);
  await touch("touchStart", first, second);
  await touch("touchMove", first, { ...second, y: y + 160 });
  await touch("touchEnd", { ...second, y: y + 160 });
  await touch("touchMove", { x: x + 5 * width, y: y + 30, id: 0 });
  await touch("touchEnd");
  await page.waitForURL(/played=R2x5(&|$)/);
  assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= PHONE.width);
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
  await says("#error", /^Line 2/);
  await says("#status", "Searching harder…");
  const best = await length(page);
  await page.click("#stop:enabled");
  await says("#status", /needed\.$/);
  assert.ok((await length(page)) <= best && best < 150);
});

test("messages are in view, and in a visitor's words", async (t) => {
  const { page, load, says } = await open(t, { viewport: { width: 1280, height: 600 } });
  for (const [text, words] of [
    ["BAC/DEF/GHI", "No moves can solve"],
    ["AAB/CDE/FGH", "must all differ"],
    ["AXB/CDE/FGH", "none left out"],
    ["red,blue/green,pink", "none left out"],
    ["AB\nC", "Line 2: Each row must be as long as the first"],
    ["ABC", "at least two rows"],
    ["[[1, 2], [3, 4]", "cannot be read as a board"],
    ["<i>,2\n3,4", "“<i>” is not a tile"],
    [" ", "Paste a board"],
  ]) {
    await load(text);
    await says("#error", words);
    assert.doesNotMatch(await page.textContent("#error"), /PUZZLES|--|target|expected|row 0/);
    const { y, height } = await page.locator("#error").boundingBox();
    assert.ok(y >= 0 && y + height <= 600);
  }
  await load("AB/CD");
  assert.equal(await page.textContent("#error"), "");
});

test("a huge paste is refused before it reaches the box", CHROMIUM, async (t) => {
  const { page, says } = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate(
    "navigator.clipboard.writeText(('12345 '.repeat(1000) + '\\n').repeat(1000))",
  );
  await page.press("#paste textarea", "Control+V");
  await says("#error", "up to 30 a side");
  assert.equal(await page.inputValue("#paste textarea"), "");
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

test("a touch at the edge, a cancelled one, and a short one", CHROMIUM, async (t) => {
  const { page, make, middle, says, tiles, touch } = await open(t, { viewport: PHONE });
  await make(30, 30, "3");
  const [before, { x, y, width }] = [await tiles(), await middle("#tiles", 0)];
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 5 * width, y });
  await touch("touchCancel");
  assert.equal(await tiles(), before);
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 0.8 * width, y });
  await touch("touchEnd");
  await says("#score", "You 1");
  // A browser gives a touch to the board that it nearly hits.
  await page.evaluate(`document.addEventListener("pointerdown", (event) => {
    Object.defineProperty(event, "clientY", { value: ${y - width} });
  }, { capture: true, once: true })`);
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 3 * width, y });
  await touch("touchEnd");
  await page.waitForURL(/played=R0\+R0x3(&|$)/);
});
