// Compiles the library to WebAssembly, and writes it into src/binary.ts. As source text, it loads
// in any runtime and under any bundler, with no file to fetch. Hexadecimal compresses far better
// than base 64. The workers' scripts become text too, without the module.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
// These take a seventh off the size, at little cost in speed. With less unrolling, proofs take twice
// as long.
const SMALLER = "-Cno-vectorize-loops -Cllvm-args=--inline-threshold=50 -Cllvm-args=--unroll-threshold=90 -Cllvm-args=--unroll-runtime=false -Cllvm-args=--unroll-peel-count=0";
const folder = process.env.CARGO_TARGET_DIR ?? "../../target";
const flags = ["--locked", "--profile", "wasm", "-p", "puzzles-wasm", "--target", TARGET];
const cargo = spawnSync("cargo", ["build", ...flags, "--target-dir", folder], {
  stdio: ["ignore", 2, 2],
  env: { ...process.env, RUSTFLAGS: `-Ctarget-feature=+simd128 ${SMALLER}` },
});
if (cargo.status !== 0) {
  console.error(`Building needs Rust with its WebAssembly target: rustup target add ${TARGET}`);
  process.exit(1);
}
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist", { recursive: true });
writeFileSync("src/binary.ts", 'export const BINARY: string = "";\n');
for (const [name, platform] of Object.entries({ node: "node", web: "browser" })) {
  const entryPoints = [`src/thread.${name}.ts`];
  const built = buildSync({ entryPoints, platform, bundle: true, minify: true, write: false });
  const script = built.outputFiles[0].text;
  writeFileSync(
    `src/script.${name}.ts`,
    `export const SCRIPT: string = ${JSON.stringify(script)};\n`,
  );
  if (name === "web") writeFileSync("dist/thread.js", script);
}
const binary = readFileSync(`${folder}/${TARGET}/wasm/puzzles_wasm.wasm`, "hex");
writeFileSync("src/binary.ts", `export const BINARY: string = "${binary}";\n`);
copyFileSync("../../LICENSE", "dist/LICENSE");
