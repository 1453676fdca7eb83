// Drives the page in headless Chromium, as Vite serves it and as Vite builds it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
const settings = { logLevel: "error", server: { host: "127.0.0.1" } };
const SERVERS = {
  served: async () => (await createServer(settings)).listen(),
  built: async () => (await build(settings)) && preview(settings),
};

for (const [name, serve] of Object.entries(SERVERS)) {
  describe(name, () => {
    let server, browser, page;
    const faults = [];
    const says = (id, text) => page.locator(id).filter({ hasText: text }).waitFor();
    const tiles = async () => (await page.locator("#tiles > *").allTextContents()).join("");
    const length = async () => Number((await page.textContent("#status")).match(/\d+/));
    const load = async (text) => {
      await page.fill("#text", text);
      await page.click("#paste button");
    };
    const middle = async (cell) => {
      await cell.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await cell.boundingBox();
      return { x: x + width / 2, y: y + height / 2, width };
    };

    before(async () => {
      server = await serve();
      browser = await chromium.launch({
        executablePath,
        args: ["--disable-gpu", "--disable-quic"],
      });
      page = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true });
      page.on("pageerror", (error) => faults.push(error));
      await page.goto(server.resolvedUrls.local[0]);
      await says("#status", "Moves to solve");
    });

    after(async () => {
      await browser?.close();
      await server?.close();
      assert.deepEqual(faults, []);
    });

    test("lines move by mouse, by touch and by keyboard", async () => {
      await load("ABC/DEF/GHI");
      const { x, y, width } = await middle(page.locator("#tiles > *").first());
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + width, y);
      await page.mouse.up();
      assert.equal(await tiles(), "CABDEFGHI");

      const screen = await page.context().newCDPSession(page);
      for (const [type, touchPoints] of [
        ["touchStart", [{ x, y }]],
        ["touchMove", [{ x, y: y + width }]],
        ["touchEnd", []],
      ]) {
        await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await says("#tiles", "GABCEFDHI");

      for (const key of ["Shift+ArrowUp", "ArrowRight", "Shift+ArrowLeft"])
        await page.press("#tiles", key);
      await says("#status", "Solved.");
    });

    test("a hint helps, and a solution plays to the end", async () => {
      await load("DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY");
      await page.click("#hint");
      await says("#status", "2, proven shortest. Hint: move row 1 left.");
      await page.click("#play");
      await says("#status", "Solved.");
      assert.equal(await tiles(), "ABCDEFGHIJKLMNOPQRSTUVWXY");
    });

    test("stopping a long search keeps the best solution", async () => {
      for (const side of ["#rows", "#columns"]) await page.fill(side, "8");
      await page.selectOption("#shifts", "random");
      await page.click("#new button");
      await page.click("#search");
      await says("#status", /Searching at effort [6-9]/);
      const best = await length();
      await page.click("#stop");
      await says("#status", /needed\. *$/);
      assert.ok((await length()) <= best && best < 150);
    });

    test("an error is the library's, and pasted text stays text", async () => {
      await load("<b>x</b> 2\n3 4");
      await says("#error", /^line 1, column \d+: /);
      await load("<i>,2\n3,4");
      await says("#error", "'<i>' is not a tile");
      assert.equal(await page.locator("#error *").count(), 0);
    });

    test("painting the floor changes the answer", async () => {
      const cell = (row, column) => page.locator("#floor > *").nth(10 * row + column);
      await says("#verdict", /Shortest win: 4 rolls\. Fewest holes: [1-8]/);
      const cuts = await page.locator("#floor .cut").elementHandles();
      for (const cut of cuts) await cut.tap();
      await says("#verdict", "The block cannot win. Fewest holes: 0.");
      await cell(6, 6).tap();
      await says("#verdict", "the board has no goal");
    });

    test("it fits a phone", async () => {
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    });
  });
}
