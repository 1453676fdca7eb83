import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import * as puzzles from "libpuzzles";
import { grid, native, random, shifted } from "./native.js";

const { apply, check, formatMoves, randomMoves, scramble, solve, ErrorCode } = puzzles;
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const run = (code, ...flags) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "-e", code], {
    encoding: "utf8",
  });

test("the README prints what it says", () => {
  const [code, printed] = read("../README.md")
    .split(/```\w*\n/)
    .filter((_, at) => at % 2 === 1);
  assert.equal(run(code), printed);
});

test("the version is the library's", () => {
  const { version } = JSON.parse(read("../package.json"));
  assert.ok(read("../../../Cargo.toml").includes(`\nversion = "${version}"`));
});

test("block boards get their known answers", () => {
  for (const line of read("../../../tests/cases/block.jsonl").trim().split("\n")) {
    const { board, holes } = JSON.parse(line);
    assert.equal(puzzles.minHoles(board.split("\n")), holes);
  }
  assert.deepEqual(puzzles.findRoute("b..$"), [
    { row: 0, column: 0 },
    { row: 0, column: 3 },
  ]);
  assert.equal(puzzles.findRoute("bHH$"), null);
  assert.equal(puzzles.findHoles("bb.$"), null);
});

test("every method gives the native library's moves", () => {
  const shapes = [
    [3, 3],
    [4, 4],
    [5, 5],
    [8, 7],
    [13, 13],
    [2, 30],
    [4, 19],
    [20, 20],
    [60, 70],
  ];
  const jobs = shapes.flatMap(([rows, columns]) => random(rows, columns, 1));
  for (const [side, colours, count] of [
    [20, 400, 50],
    [40, 1600, 9],
    [4, 4, 99],
    [9, 3, 999],
    [30, 4, 9999],
  ]) {
    const target = grid(side, side, (tile) => tile % colours);
    jobs.push({ board: shifted(target, count, 1), target });
  }
  for (const job of jobs) {
    const [{ text, lower_bound }] = native([job], job.target ? ["--repeats"] : []);
    const { moves, lowerBound } = solve(job.board, { target: job.target, repeats: !!job.target });
    assert.deepEqual([moves.join(" "), lowerBound], [text, lower_bound]);
  }
});

test("boards and moves come in many forms", () => {
  const rows = [Uint8Array.of(3, 1, 2), Int32Array.of(4, 5, 6)];
  for (const board of [
    "CAB\r\nDEF",
    ["CAB", "DEF"],
    [[..."CAB"], [..."DEF"]],
    rows,
    Buffer.from("CAB/DEF"),
  ]) {
    assert.deepEqual(solve(board).moves, ["L0"]);
  }
  assert.equal(solve("BAC/DEF/GHI"), null);
  assert.equal(apply(["😀α", '"\\'], ["L0"]), 'α😀\n"\\');
  assert.equal(check("CAB/DEF", "2R0", { notation: "row-column" }), 2);
  assert.equal(check("CAB/DEF", []), null);
  assert.equal(formatMoves("L0 l0, U2", "row-column"), "-2R0 -1C2");
  assert.equal(scramble(3, 3, 7), scramble(3, 3, 7n));
  assert.equal(formatMoves(randomMoves(8, 8, 10, 1)), "U6 D0 L1 D3 D3 R0 D3 L2 U4 D5");
  const knownMoves = randomMoves(4, 4, 9, 2n ** 64n - 1n);
  assert.equal(
    solve(apply("ABCD/EFGH/IJKL/MNOP", knownMoves), { effort: 1, knownMoves }).moves.length,
    9,
  );
});

test("a fault has its code and place, and the next call works", () => {
  assert.throws(() => solve("AB\nC"), {
    name: "PuzzleError",
    code: ErrorCode.BOARD,
    line: 2,
    column: 2,
  });
  assert.throws(() => solve("AB\nC\ud800"), { code: ErrorCode.BOARD, line: 2, column: 2 });
  assert.throws(() => check("BA/CD", "", { strict: true }), {
    code: -9,
    line: null,
    message: /'B'/,
  });
  for (const [code, call] of [
    [ErrorCode.BOARD, () => solve("AB\nCD\0")],
    [ErrorCode.TARGET, () => solve("AB/CD", { target: "AB/CE" })],
    [ErrorCode.MOVES, () => solve("BA/CD", { knownMoves: "" })],
    [ErrorCode.MOVES, () => formatMoves(["X0"])],
    [ErrorCode.TOO_LARGE, () => scramble(5000, 2, 1)],
    ...[
      () => solve(undefined),
      () =>
        solve([
          [1, null],
          [2, 3],
        ]),
      () => solve("AB/CD", "BA/CD"),
      () => solve("AB/CD", { effort: 10 }),
      () => solve("AB/CD", { effort: 2.5 }),
      () => solve("AB/CD", { timeLimit: NaN }),
      () => solve("AB/CD", { notation: "other" }),
      () => scramble(-4, 4, 1),
      () => scramble(4, 4, 2 ** 53),
      () => scramble(4, 4, -1n),
      () => scramble(4, 4),
    ].map((call) => [ErrorCode.ARGUMENT, call]),
  ]) {
    assert.throws(call, { code });
    assert.deepEqual(solve("BA/CD").moves.length, 1);
  }
});

test("a search can be stopped, thrown through and entered again", () => {
  const [board, effort] = [scramble(7, 7, 1), puzzles.EFFORT_SHORTEST];
  assert.deepEqual(solve(board, { timeLimit: 0 }).moves, solve(board, { effort: 1 }).moves);
  assert.ok(solve(board, { effort, timeLimit: 20 }).stopped);
  const progress = (best) => solve("BA/CD").moves.length === 1 && best < 100;
  const { moves, stopped } = solve(board, { effort, progress });
  assert.ok(stopped && check(board, moves) < 100);
  assert.throws(() => solve(board, { effort, progress: () => assert.fail("mine") }), /mine/);
  assert.equal(solve("BA/CD").moves.length, 1);
});

test("a lack of memory is an error, and the next call works", () => {
  const code = `import { scramble, solve } from "libpuzzles";
    try { scramble(4096, 4096, 1); } catch (error) { console.log(error.code); }
    console.log(solve("CAB/DEF").moves[0]);`;
  assert.equal(run(code, "--wasm-max-mem-pages=400"), "-7\nL0\n");
});

test("drags are one string each, and read back", () => {
  const found = solve("DEABC/FGHIJ", { drags: true });
  assert.deepEqual(found, { moves: ["L0x2"], lowerBound: 1, stopped: false, notation: "lrud" });
  assert.equal(check("DEABC/FGHIJ", found.moves), 2);
  assert.equal(check("DEABC/FGHIJ", found, { drags: true, notation: "row-column" }), 1);
  assert.deepEqual(solve("AB/CD", { drags: true }).moves, []);
  assert.equal(formatMoves("L0 L0 l0X3 L0x1 L0", "row-column"), "-2R0 -3R0 -1R0 -1R0");
  assert.equal(formatMoves(["u11x70000", "L0x1"]), "U11x70000 L0");
  for (const word of ["L0x0", "L0x2147483648", "3L0"]) {
    assert.throws(() => formatMoves(word), { code: ErrorCode.MOVES });
  }
});

test("moves are inverted and converted, from a solution too", () => {
  const found = solve("DEABC/FGHIJ", { drags: true });
  assert.deepEqual(puzzles.invert(found), ["R0x2"]);
  assert.equal(puzzles.invert("L0x3 U1"), "D1 R0x3");
  assert.equal(formatMoves("-3R0 1C2", "lrud", "row-column"), "L0x3 D2");
});

test("a block board is written plainly", () => {
  assert.equal(puzzles.toPlain('{"b..$", "H..."}'), "b..$\nH...");
});

test("a time limit that has run out stops all but a proven solution", () => {
  assert.ok(solve(scramble(7, 7, 1), { effort: 1, timeLimit: -1 }).stopped);
  assert.ok(!solve("AB/CD", { timeLimit: 0 }).stopped);
});

test("after preload, no call compiles or instantiates on the spot", () => {
  const code = `import { preload, solve } from "libpuzzles";
    WebAssembly.Module = WebAssembly.Instance = function () { throw new RangeError("too large"); };
    await preload();
    try { solve("AB\\nC"); } catch (error) { console.log(error.code); }
    console.log(solve("CAB/DEF").moves[0]);`;
  assert.equal(run(code), "-3\nL0\n");
});

test("shorterThan ends the search once it knows", () => {
  const board = scramble(5, 5, 1);
  for (const shorterThan of [0, 17, 40, 2 ** 32 - 1]) {
    const { moves, lowerBound, stopped } = solve(board, { effort: 100, shorterThan });
    assert.ok(!stopped && (shorterThan > 30 ? moves.length < shorterThan : lowerBound >= shorterThan));
  }
  const isStopped = (shorterThan) => solve(board, { effort: 1, timeLimit: 0, shorterThan }).stopped;
  assert.deepEqual([0, 22, 999, null].map(isStopped), [false, true, false, true]);
  assert.throws(() => solve(board, { shorterThan: -1 }), { code: ErrorCode.ARGUMENT });
  assert.throws(() => puzzles.level("AB/CD", 1, 1, { shorterThan: 0 }), { code: ErrorCode.ARGUMENT });
});

test("a wildcard frees cells", () => {
  const options = { target: "A??/???/???", wildcard: "?" };
  assert.deepEqual(solve("BAC/DEF/GHI", options).moves, ["L0"]);
  assert.equal(check("BAC/DEF/GHI", "R0x2", options), 2);
  assert.throws(() => solve("AB/CD", { ...options, wildcard: 0 }), { code: ErrorCode.ARGUMENT });
});

test("a level takes its par, and can be stopped", () => {
  const [target, options] = [["RRRR", "GGGG", "BBBB"], { repeats: true, drags: true }];
  const made = puzzles.level(target, 4, 1, options);
  assert.deepEqual([made.par, made.moves.length, made.solution.lowerBound], [4, 4, 4]);
  assert.equal(apply(target, made.moves, options), made.board);
  assert.equal(check(made.board, made.solution, { ...options, target }), 4);
  assert.throws(() => apply(target, made, options), { code: ErrorCode.ARGUMENT });
  assert.throws(() => puzzles.level("AB/CD", 5, 1), { code: ErrorCode.NOT_FOUND });
  for (const options of [
    { timeLimit: 0 },
    { effort: 100, timeLimit: 20 },
    { timeLimit: 60_000, progress: () => true },
  ]) {
    const fault = { code: -11, message: /was stopped, by the time limit or on request/ };
    assert.throws(() => puzzles.level(scramble(9, 9, 1), 99, 1, options), fault);
  }
  assert.equal(ErrorCode.STOPPED, -11);
  assert.throws(() => puzzles.level("AB\nC", 1, 1), { code: ErrorCode.TARGET });
});

const NOTATIONS = ["lrud", "row-column", "lrud-from-1", "programmer"];

test("moves come back in the call's notation, with one entry each", () => {
  const board = "AH/CJ/EB/GD/IF";
  for (const [notation, up, down] of [
    ["lrud", "U1", "D1"],
    ["row-column", "-1C1", "1C1"],
    ["lrud-from-1", "U2", "D2"],
    ["programmer", "1C1", "-1C1"],
  ]) {
    const moves = [up, up];
    assert.deepEqual(solve(board, { notation }), { moves, lowerBound: 2, stopped: false, notation });
    assert.equal(check(board, moves, { notation }), 2);
    assert.deepEqual(puzzles.invert(moves, notation), [down, down]);
    for (const other of NOTATIONS) {
      const stored = JSON.parse(JSON.stringify(solve(board, { notation: other })));
      assert.deepEqual(puzzles.invert(stored, notation), [down, down]);
      assert.deepEqual(solve(board, { knownMoves: stored, notation }).moves, moves);
      assert.equal(check(board, stored, { notation }), 2);
      assert.equal(apply(board, stored, { notation }), "AB\nCD\nEF\nGH\nIJ");
      assert.equal(formatMoves(stored, "lrud", notation), "U1 U1");
    }
  }
  const options = { knownMoves: solve(board), notation: "chess", progress: assert.fail };
  assert.throws(() => solve(board, options), { code: ErrorCode.ARGUMENT, message: /"programmer"/ });
});

test("levels and random moves come in the call's notation", () => {
  const goal = "ABCD\nEFGH";
  for (const notation of NOTATIONS) {
    const { board, moves, solution } = puzzles.level(goal, 6, 1, { notation });
    assert.deepEqual([moves.length, solution.moves.length, solution.notation], [6, 6, notation]);
    assert.equal(apply(goal, moves, { notation }), board);
    assert.equal(apply(board, solution.moves, { notation }), goal);
    const inLrud = formatMoves(randomMoves(5, 5, 200, 1, notation), "lrud", notation);
    assert.deepEqual(inLrud.split(" "), randomMoves(5, 5, 200, 1));
  }
});

test("a list of moves may hold comments", () => {
  assert.deepEqual(puzzles.invert(["R0 // first:", "U2"]), ["D2", "L0"]);
  assert.deepEqual(puzzles.invert(["R0 // first:", " U2 // then"]), ["D2", "L0"]);
});

test("rows read as in every language", () => {
  for (const line of read("../../../tests/cases/rows.jsonl").trim().split("\n")) {
    const { rows, board, says } = JSON.parse(line);
    if (says) assert.throws(() => apply(rows, ""), { message: new RegExp(says) });
    else assert.equal(apply(rows, ""), board);
  }
  assert.throws(() => puzzles.minHoles(["b..$", "..x."]), { line: 2, column: 3 });
});
