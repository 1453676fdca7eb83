// What the page says of input that it cannot use.

import assert from "node:assert/strict";
import test from "node:test";
import { apply, solve, toPlain } from "libpuzzles";
import { CHROMIUM, site } from "./browser.js";

const open = site();

/** The library's message for what `read` does wrong. */
function messageOf(read) {
  try {
    read();
  } catch (error) {
    return error.message;
  }
  assert.fail("the text was read");
}

test("a Loopover board's fault is in view, in the library's words", async (t) => {
  const { page, load, says } = await open(t, { viewport: { width: 1280, height: 600 } });
  const faulty = ["AAB/CDE/FGH", "AXB/CDE/FGH", "AB\nC", "CAB/DEF/GHI/", "[[1, 2]", "<i>,2\n3,4"];
  for (const [text, words] of [
    ...faulty.map((text) => [text, messageOf(() => solve(apply(text, [])))]),
    ["ABC", "write one row a line"],
    ["red,blue/green,pink", "letters from A, or numbers from 0 or 1"],
    ["BAC/DEF/GHI", "No moves can solve"],
    [" ", "Paste a board"],
  ]) {
    await load(text);
    await says("#error", words);
    assert.doesNotMatch(await page.textContent("#error"), /PUZZLES|--/);
    const { y, height } = await page.locator("#error").boundingBox();
    assert.ok(y >= 0 && y + height <= 600);
  }
  await load("AB/CD");
  assert.equal(await page.textContent("#error"), "");
});

test("a block board's fault has its place and its true cause", async (t) => {
  const { load, says } = await open(t);
  for (const [text, words] of [
    ["0)\nb..$\n....", /^line 1, column 1: unknown cell '0'.*if the first line is a title/],
    ["b/././$", /^line 1, column 1: rows on one line .* make 4x1; write one row a line\./],
    ["b$$", /^line 1, column 3: a second goal/],
  ]) {
    await load(text, "#paste-floor");
    await says("#floor-error", words);
    await says(
      "#floor-error",
      messageOf(() => toPlain(text)),
    );
  }
});

test("an old error goes away with the next move", async (t) => {
  const { page, load, press, says } = await open(t);
  await load("AB\nC");
  await load("x", "#paste-floor");
  await press("ArrowDown");
  await says("#error", "Line 2");
  await press("Shift+ArrowLeft");
  assert.equal(await page.textContent("#error"), "");
  await says("#floor-error", "Line 1");
  await page.press("#floor [tabindex='0']", "Space");
  assert.equal(await page.textContent("#floor-error"), "");
});

test("an address that has moves but no board is damaged", async (t) => {
  const { says } = await open(t, { hash: "#played=R1+D0" });
  await says("#error", "address is damaged");
  await says("#score", "You 0");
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
