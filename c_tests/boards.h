/* Loopover boards for each of the solver's methods. */

#ifndef BOARDS_H
#define BOARDS_H

#include "check.h"

/* A board that is solved but for its first `count` tiles, which are reversed, and then these moves.
 * Free it with puzzles_string_free. */
static inline char* make_board(unsigned rows, unsigned columns, unsigned count, const char* moves) {
  char *solved = repeated("        ", rows * columns), *end = solved;
  for (unsigned tile = 1; tile <= rows * columns; tile++) {
    end +=
        sprintf(end, "%u%c", tile <= count ? count + 1 - tile : tile, tile % columns ? ' ' : '\n');
  }
  char* board = puzzles_loopover_apply(solved, moves, PUZZLES_NOTATION_ROW_COLUMN, NULL);
  CHECK(board);
  free(solved);
  return board;
}

#endif
