// npm install koffi && node solve.js

const koffi = require("koffi");
const library = koffi.load("libpuzzles.so.1");

koffi.struct("puzzles_error", {
  code: "int32_t",
  line: "uint32_t",
  column: "uint32_t",
  message: koffi.array("char", 244, "String"),
});
// These are the struct's first fields, and all that this example needs.
const Moves = koffi.struct({ count: "size_t", items: "void *" });

// Returned strings are taken as raw pointers, so that they can be freed.
const minHoles = library.func("int32_t puzzles_block_min_holes(str, _Out_ puzzles_error *)");
const solve = library.func("void *puzzles_loopover_solve(str, str, void *, _Out_ puzzles_error *)");
const format = library.func(
  "void *puzzles_moves_format(void *, size_t, uint32_t, _Out_ puzzles_error *)",
);
const freeMoves = library.func("void puzzles_moves_free(void *)");
const freeString = library.func("void puzzles_string_free(void *)");

function loopover(board) {
  const error = {};
  const moves = solve(board, null, null, error);
  if (!moves) throw new Error(error.message);
  const { count, items } = koffi.decode(moves, Moves);
  const text = format(items, count, 0, error);
  freeMoves(moves);
  if (!text) throw new Error(error.message);
  const result = koffi.decode(text, "char", -1);
  freeString(text);
  return result;
}

console.log("holes:", minHoles("b..$\n....\nHHHH\nHHHH", {}));
console.log("moves:", loopover("DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY"));
try {
  loopover("AB\nC");
} catch (error) {
  console.log("error:", error.message);
}
