// The packed package, with no configuration, in the places where people put it.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import * as vite from "vite";

const run = (...words) => execFileSync(words[0], words.slice(1), { encoding: "utf8" });
const settings = { logLevel: "error", server: { host: "127.0.0.1" } };
const page = (script) => `<!doctype html><script type="module" src="${script}"></script>`;

/** Checks what the page says of its solve. `setUp` runs in the page, before its scripts. */
async function solvedAt(server, { path = "", setUp = "", expected = /^solved: L0$/ } = {}) {
  const browser = await chromium.launch({ executablePath: run("which", "chromium").trim() });
  try {
    const tab = await browser.newPage();
    await tab.addInitScript({ content: setUp });
    const said = tab.waitForEvent("console", (line) => line.text().startsWith("solved"));
    await tab.goto(server.resolvedUrls.local[0] + path);
    assert.match((await said).text(), expected);
  } finally {
    await browser.close();
    await server.close();
  }
}

test("Node, as it is and bundled by esbuild", () => {
  for (const [format, outfile] of [
    ["esm", "bundle.mjs"],
    ["cjs", "bundle.cjs"],
  ]) {
    buildSync({ entryPoints: ["app.js"], bundle: true, platform: "node", format, outfile });
  }
  for (const file of ["app.js", "bundle.mjs", "bundle.cjs"]) {
    assert.equal(run(process.execPath, file), "solved: L0\n");
  }
});

test("Vite's dev server", async () => {
  writeFileSync("index.html", page("app.js"));
  await solvedAt(await (await vite.createServer(settings)).listen());
});

/** A script that makes `Worker` throw for these addresses, as Safari's does for a blocked one. */
const throwingFor = (addresses) => `
  window.Worker = class extends Worker {
    constructor(address, options) {
      if (${addresses}.test(address)) throw new DOMException("blocked", "SecurityError");
      super(address, options);
    }
  };`;

test("Vite's build, on a page that allows only its own files as workers", async (t) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'wasm-unsafe-eval'">`;
  writeFileSync("index.html", page("app.js").replace(">", `><head>${policy}</head>`));
  await vite.build(settings);
  const advice = /must allow `worker-src blob:`/;
  for (const [name, options] of Object.entries({
    "the blob's refusal is an event": {},
    "the blob's refusal is thrown": { setUp: throwingFor(/^blob:/) },
    "the file's refusal is thrown": { setUp: throwingFor(/^http:/), expected: advice },
    "both refusals are thrown": { setUp: throwingFor(/./), expected: advice },
  })) {
    await t.test(name, async () => solvedAt(await vite.preview(settings), options));
  }
});

test("esbuild, in a browser", async () => {
  buildSync({ entryPoints: ["app.js"], bundle: true, format: "esm", outfile: "dist/bundle.js" });
  writeFileSync("dist/bundled.html", page("bundle.js"));
  await solvedAt(await vite.preview(settings), { path: "bundled.html" });
});

test("Cloudflare's runtime, by the README's recipe", () => {
  const recipe = readFileSync("node_modules/libpuzzles/README.md", "utf8").split(
    "## Cloudflare",
  )[1];
  const block = (language) => recipe.split(`\`\`\`${language}\n`)[1].split("```")[0];
  execSync(block("sh"));
  const check = `export default { test() { if (solve("CAB/DEF").moves != "L0") throw "wrong"; } };`;
  const stdin = { contents: block("js") + check, resolveDir: "." };
  buildSync({ stdin, bundle: true, format: "esm", external: ["*.wasm"], outfile: "edge.js" });
  writeFileSync(
    "edge.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "edge.js", esModule = embed "edge.js"),
        (name = "puzzles.wasm", wasm = embed "puzzles.wasm"),
      ]))]);`,
  );
  assert.match(execSync("npx workerd test edge.capnp 2>&1").toString(), /PASS/);
});
