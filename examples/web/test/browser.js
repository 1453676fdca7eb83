// Opens the page in a headless browser, as Vite serves it or as Vite builds it. The browser is
// Chromium, unless FIREFOX names that program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before } from "node:test";
import { chromium, firefox } from "playwright-core";
import { build, createServer, preview } from "vite";

export const PHONE = { width: 360, height: 740 };

/** The options of a test that needs Chromium's own protocol, as touches do. */
export const CHROMIUM = { skip: Boolean(process.env.FIREFOX) };

/** The block board's cells, in reading order. */
export const cells = (page) =>
  page.locator("#floor > *").evaluateAll((all) => all.map((cell) => cell.dataset.cell).join(""));

function launch() {
  const { CHROMIUM, FIREFOX } = process.env;
  // Later versions of Playwright send a command that Firefox ESR lacks, so package.json holds it back.
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX });
  const executablePath = CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

const settings = { logLevel: "error", server: { host: "127.0.0.1" } };

/** Gives a function that opens a fresh page. */
export function site({ isBuilt } = {}) {
  let server, browser;
  const faults = [];
  before(async () => {
    if (isBuilt) await build(settings);
    server = await (isBuilt ? preview(settings) : (await createServer(settings)).listen());
    browser = await launch();
  });
  after(async () => {
    await browser?.close();
    await server?.close();
    assert.deepEqual(faults, []);
  });
  return async (test, { hash = "", ...options } = {}) => {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 800 },
      hasTouch: !CHROMIUM.skip,
      ...options,
    });
    test.after(() => page.close());
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(server.resolvedUrls.local[0] + hash);
    const tools = await toolsFor(page);
    await tools.says("#status", /\S/);
    await tools.idle();
    return tools;
  };
}

async function toolsFor(page) {
  const screen = CHROMIUM.skip || (await page.context().newCDPSession(page));
  const idle = () => page.locator("#stop:disabled").waitFor();
  /** Brings any board into view, and waits until the page has not scrolled for a while. */
  const rest = async (board) => {
    if (board) await page.locator(board).scrollIntoViewIfNeeded();
    await page.evaluate(`new Promise((resolve) => {
      let timer = setTimeout(resolve, 200);
      onscroll = visualViewport.onscroll = () => {
        clearTimeout(timer);
        timer = setTimeout(resolve, 200);
      };
    })`);
  };
  return {
    page,
    idle,
    rest,
    says: (id, text) => page.locator(id).filter({ hasText: text }).waitFor(),
    tiles: async () => (await page.locator("#tiles > *").allTextContents()).join(""),
    /** The numbers in an element's text. */
    numbers: async (id) => (await page.textContent(id)).match(/\d+/g).map(Number),
    async press(...keys) {
      for (const key of keys) await page.press("#tiles", key);
    },
    async load(text, form = "#paste") {
      await page.fill(`${form} textarea`, text);
      await page.click(`${form} button`);
    },
    async make(rows, columns, depth, picture = "Letters", isAwaited = true) {
      await page.fill("#rows", String(rows));
      await page.fill("#columns", String(columns));
      await page.selectOption("#depth", depth);
      await page.selectOption("#picture", picture);
      await page.click("#new button");
      if (isAwaited) await idle();
    },
    async middle(board, index) {
      await rest(board);
      const { x, y, width, height } = await page.locator(`${board} > *`).nth(index).boundingBox();
      return { x: x + width / 2, y: y + height / 2, width };
    },
    async drag([first, ...rest], button = "left") {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down({ button });
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up({ button });
    },
    touch: (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints }),
  };
}
