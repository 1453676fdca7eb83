// Compiles the library to WebAssembly, and writes it into src/binary.ts. As source text, it loads
// in any runtime and under any bundler, with no file to fetch. Hexadecimal compresses far better
// than base 64.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
// These take a seventh off the size, at little cost in speed.
const SMALLER = "-Cno-vectorize-loops -Cllvm-args=--inline-threshold=70";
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
const binary = readFileSync(`${folder}/${TARGET}/wasm/puzzles_wasm.wasm`, "hex");
writeFileSync("src/binary.ts", `export const BINARY: string = "${binary}";\n`);
mkdirSync("dist", { recursive: true });
copyFileSync("../../LICENSE", "dist/LICENSE");
