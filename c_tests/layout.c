/* The size of every struct, and the offset and size of every field. */

#include "check.h"

#define WORD sizeof(void*)
#define FIELD(type, name, offset, size) \
  CHECK(offsetof(type, name) == (offset) && sizeof(((type*)0)->name) == (size))

int main(void) {
  CHECK(sizeof(puzzles_error) == 256);
  FIELD(puzzles_error, code, 0, 4);
  FIELD(puzzles_error, line, 4, 4);
  FIELD(puzzles_error, column, 8, 4);
  FIELD(puzzles_error, message, 12, 244);

  CHECK(sizeof(puzzles_options) == 32 + 5 * WORD);
  FIELD(puzzles_options, size, 0, 4);
  FIELD(puzzles_options, effort, 4, 4);
  FIELD(puzzles_options, time_limit_ms, 8, 4);
  FIELD(puzzles_options, threads, 12, 4);
  FIELD(puzzles_options, progress, 16, WORD);
  FIELD(puzzles_options, user_data, 16 + WORD, WORD);
  FIELD(puzzles_options, known_moves, 16 + 2 * WORD, WORD);
  FIELD(puzzles_options, notation, 16 + 3 * WORD, 4);
  FIELD(puzzles_options, flags, 20 + 3 * WORD, 4);
  FIELD(puzzles_options, wildcard, 24 + 3 * WORD, WORD);
  FIELD(puzzles_options, shorter_than, 24 + 4 * WORD, WORD);
  FIELD(puzzles_options, part, 24 + 5 * WORD, 4);
  FIELD(puzzles_options, parts, 28 + 5 * WORD, 4);

  CHECK(sizeof(puzzles_cell) == 8);
  FIELD(puzzles_cell, row, 0, 4);
  FIELD(puzzles_cell, column, 4, 4);

  CHECK(sizeof(puzzles_cells) == 2 * WORD);
  FIELD(puzzles_cells, count, 0, WORD);
  FIELD(puzzles_cells, items, WORD, WORD);

  CHECK(sizeof(puzzles_move) == 4);
  FIELD(puzzles_move, direction, 0, 2);
  FIELD(puzzles_move, index, 2, 2);

  CHECK(sizeof(puzzles_moves) == 5 * WORD);
  FIELD(puzzles_moves, count, 0, WORD);
  FIELD(puzzles_moves, items, WORD, WORD);
  FIELD(puzzles_moves, lower_bound, 2 * WORD, WORD);
  FIELD(puzzles_moves, stopped, 3 * WORD, 4);
  FIELD(puzzles_moves, amounts, 4 * WORD, WORD);

  CHECK(sizeof(puzzles_solutions) == 8 + 4 * WORD);
  FIELD(puzzles_solutions, count, 0, 8);
  FIELD(puzzles_solutions, length, 8, WORD);
  FIELD(puzzles_solutions, first_moves, 8 + WORD, WORD);
  FIELD(puzzles_solutions, listed, 8 + 2 * WORD, WORD);
  FIELD(puzzles_solutions, solutions, 8 + 3 * WORD, WORD);

  CHECK(sizeof(puzzles_position) == 8 + 2 * WORD);
  FIELD(puzzles_position, best, 0, WORD);
  FIELD(puzzles_position, lower_bound, WORD, WORD);
  FIELD(puzzles_position, next, 2 * WORD, 4);
  FIELD(puzzles_position, next_amount, 4 + 2 * WORD, 4);

  CHECK(sizeof(puzzles_review) == 4 * WORD);
  FIELD(puzzles_review, count, 0, WORD);
  FIELD(puzzles_review, positions, WORD, WORD);
  FIELD(puzzles_review, solution, 2 * WORD, WORD);
  FIELD(puzzles_review, stopped, 3 * WORD, 4);
  return 0;
}
