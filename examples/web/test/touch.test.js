// A stroke starts only inside a board, with one finger, on a page that is at rest.

import assert from "node:assert/strict";
import test from "node:test";
import { cells, CHROMIUM, PHONE, site } from "./browser.js";

const openPage = site();
const open = (t) => openPage(t, { viewport: PHONE, isMobile: true });

/** Moves each finger ten times by its `right` and `down`, and lifts it. */
async function swipe(touch, ...fingers) {
  const after = (steps) =>
    fingers.map(({ x, y, right = 0, down = 0 }, id) => ({
      id,
      x: x + right * steps,
      y: y + down * steps,
      radiusX: 12,
      radiusY: 12,
    }));
  await touch("touchStart", ...after(0));
  for (let steps = 1; steps <= 10; steps++) await touch("touchMove", ...after(steps));
  await touch("touchEnd");
}

test("a drag keeps to its line", CHROMIUM, async (t) => {
  const { page, make, middle, says, touch } = await open(t);
  await make(20, 20, "3");
  const { x, y, width } = await middle("#tiles", 42);
  await touch("touchStart", { x, y });
  await touch("touchMove", { x, y: y + 6 });
  await touch("touchEnd");
  await says("#score", "You 0");
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 2 * width, y: y + 10 });
  await touch("touchMove", { x: x + 5 * width, y: y + 130 });
  await touch("touchEnd");
  await page.waitForURL(/played=R2x5(&|$)/);
  assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= PHONE.width);
});

test("a drag up a column plays a move, and does not scroll", CHROMIUM, async (t) => {
  const { page, middle, touch } = await open(t);
  const finger = await middle("#tiles", 13);
  await swipe(touch, { ...finger, down: -finger.width / 10 });
  await page.waitForURL(/played=U1(&|$)/);
  assert.equal(await page.evaluate("scrollY"), 0);
});

test("a cancelled touch moves nothing, and a short one moves a small tile", CHROMIUM, async (t) => {
  const { make, middle, says, tiles, touch } = await open(t);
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
});

test("a swipe from the margin scrolls, and plays no move", CHROMIUM, async (t) => {
  const { page, rest, says, touch } = await open(t);
  for (const gap of [2, 5, 8]) {
    await page.evaluate("scrollTo(0, 0)");
    await rest("#tiles");
    const { x, y, height } = await page.locator("#tiles").boundingBox();
    await swipe(touch, { x: x - gap, y: y + height - 20, down: -15 });
    await says("#score", "You 0");
    await page.waitForFunction("scrollY > 0", null, { timeout: 5000 });
    await rest("#tiles");
  }
});

test("a pinch zooms, and plays no move", CHROMIUM, async (t) => {
  const { page, middle, says, touch } = await open(t);
  const [left, right] = [await middle("#tiles", 5), await middle("#tiles", 6)];
  await swipe(touch, { ...left, right: -9 }, { ...right, right: 9 });
  await page.waitForFunction("visualViewport.scale > 1.5");
  await says("#score", "You 0");
});

test("a second finger cancels a drag", CHROMIUM, async (t) => {
  const { middle, says, touch } = await open(t);
  const { x, y, width } = await middle("#tiles", 4);
  await touch("touchStart", { x, y, id: 0 });
  await touch("touchMove", { x: x + width, y, id: 0 });
  await touch("touchStart", { x: x + width, y, id: 0 }, { x, y: y + width, id: 1 });
  await touch("touchEnd");
  await says("#score", "You 0");
});

test("on the block board, a finger paints sideways and scrolls upright", CHROMIUM, async (t) => {
  const { page, middle, touch } = await open(t);
  const before = await cells(page);
  await swipe(touch, { ...(await middle("#floor", 21)), right: 10 });
  assert.notEqual(await cells(page), before);
  await page.click("#unpaint");
  const finger = await middle("#floor", 21);
  const top = await page.evaluate("scrollY");
  await swipe(touch, { ...finger, down: 10 });
  await page.waitForFunction(`scrollY < ${top}`);
  assert.equal(await cells(page), before);
  assert.ok(await page.isDisabled("#unpaint"));
});

test("a touch that stops the page paints nothing, and the next one paints", CHROMIUM, async (t) => {
  const { page, middle, rest, touch } = await open(t);
  const [before, finger] = [await cells(page), await middle("#floor", 21)];
  // The page is moving as the finger lands, however slow the machine.
  await page.evaluate(`addEventListener("pointerdown", () => dispatchEvent(new Event("scroll")), {
    capture: true,
    once: true,
  })`);
  await swipe(touch, finger);
  assert.equal(await cells(page), before);
  await rest("#floor");
  await swipe(touch, finger);
  assert.notEqual(await cells(page), before);
});

test(
  "a finger pans a zoomed page over the block board, and paints nothing",
  CHROMIUM,
  async (t) => {
    const { page, middle, rest, touch } = await open(t);
    const [before, { x, y }] = [await cells(page), await middle("#floor", 45)];
    await swipe(touch, { x: x - 30, y, right: -6 }, { x: x + 30, y, right: 6 });
    await page.waitForFunction("visualViewport.scale > 1.5");
    await rest();
    await page.evaluate(`floor.children[45].scrollIntoView({ block: "center", inline: "center" })`);
    await rest();
    const { left, width, height } = await page.evaluate(`{
    floor.addEventListener("pointerdown", () => (window.isOnBoard = true));
    const { offsetLeft: left, width, height } = visualViewport;
    ({ left, width, height });
  }`);
    await swipe(touch, { x: width / 2, y: height / 2, right: 5 });
    await page.waitForFunction(`window.isOnBoard && visualViewport.offsetLeft < ${left}`);
    assert.equal(await cells(page), before);
  },
);
