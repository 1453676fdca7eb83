import assert from "node:assert/strict";
import test from "node:test";
import { EFFORT_SHORTEST as effort, PuzzleError, scramble, solve as solveHere } from "libpuzzles";
import { allShortest, level, review, solve } from "libpuzzles/worker";

const board = scramble(7, 7, 1);

test("calls side by side give the main thread's answers, and report progress", async () => {
  const bests = [];
  const found = await Promise.all([
    solve(board, { effort: 3, progress: (best) => bests.push(best) }),
    solve("BAC/DEF/GHI"),
    solve(new Proxy(["ABA", "BAB"], {}), { target: "AAA/BBB", repeats: true, knownMoves: ["U1"] }),
  ]);
  assert.deepEqual(found.slice(0, 2), [solveHere(board, { effort: 3 }), null]);
  assert.equal(found[2].moves.length, 1);
  assert.equal(bests.at(-1), found[0].moves.length);
  assert.ok((await solve(board, { effort, timeLimit: 20 })).stopped);
});

test("a fault keeps its class and its place", async () => {
  await assert.rejects(solve("AB\nC"), (error) => error instanceof PuzzleError && error.line === 2);
  await assert.rejects(solve(7), { code: -2 });
});

test("an abort or a throw ends the search, and the next call works", async () => {
  const [controller, reason] = [new AbortController(), new Error("enough")];
  const { signal } = controller;
  let reports = 0;
  const progress = () => ++reports && controller.abort(reason);
  await assert.rejects(solve(board, { effort, signal, progress }), (error) => error === reason);
  await assert.rejects(solve(board, { effort, signal }), (error) => error === reason);
  await assert.rejects(solve(board, { effort, progress: () => assert.fail("mine") }), /mine/);
  assert.deepEqual((await solve("CAB/DEF")).moves, ["L0"]);
  assert.equal(reports, 1);
});

test("levels, drags and wildcards reach the worker", async () => {
  const made = await level("ABCD/EFGH", 5, 1n, { drags: true });
  assert.equal((await solve(made.board, { drags: true, knownMoves: made.solution })).moves.length, 5);
  await assert.rejects(level("AB/CD", 5, 1), { code: -10 });
  await assert.rejects(level("AB/CD", 5, 1, { timeLimit: 0 }), { code: -11 });
  assert.deepEqual((await solve("BA/CD", { target: "A?/??", wildcard: "?" })).moves.length, 1);
});

test("moves come back in the call's notation, whatever that of the known moves", async () => {
  const [board, notation] = ["AH/CJ/EB/GD/IF", "programmer"];
  const expected = { moves: ["1C1", "1C1"], lowerBound: 2, stopped: false, notation };
  for (const knownMoves of [null, "2C1", solveHere(board, { notation: "lrud-from-1" })]) {
    assert.deepEqual(await solve(board, { knownMoves, notation }), expected);
  }
  const { moves, solution } = await level("ABC/DEF", 3, 1, { notation });
  assert.equal(solution.notation, notation);
  assert.match([...moves, ...solution.moves].join(" "), /^(-?1[RC]\d ?){6}$/);
});

test("counts, reviews and parts reach the worker", async () => {
  const notation = "row-column";
  const all = { length: 2, count: 1, firstMoves: ["-1R0", "1R0"], solutions: ["2R0"] };
  assert.deepEqual(await allShortest("CDAB/EFGH", { notation }), all);
  assert.deepEqual((await allShortest("CDAB/EFGH", { most: 0 })).solutions, []);
  assert.equal(await allShortest("BAC/DEF/GHI"), null);
  await assert.rejects(allShortest(board, { timeLimit: 20 }), { code: -11 });

  const played = solveHere("CDEAB/FGHIJ", { notation });
  const { positions, solution } = await review("CDEAB/FGHIJ", played, { drags: true });
  assert.deepEqual(positions, [
    { best: 1, lowerBound: 1, next: "R0x2" },
    { best: 1, lowerBound: 1, next: "R0" },
    { best: 0, lowerBound: 0, next: null },
  ]);
  assert.deepEqual(solution.moves, ["R0x2"]);
  const late = await review(board, "L0 U1", { effort, timeLimit: 20 });
  assert.ok(late.stopped && late.positions.length === 3);
  await assert.rejects(review(board), { code: -2 });

  await assert.rejects(solve("CDAB/EFGH", { shorterThan: 2, part: 1, parts: 2 }), { code: -10 });
  await assert.rejects(solve("CDAB/EFGH", { part: 1, parts: 2 }), { code: -2 });
});
