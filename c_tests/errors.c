/* NULL for each argument, and each code that input can cause. */

#include "check.h"

#define LRUD PUZZLES_NOTATION_LRUD

static const char BOARD[] = "BA\nCD";

/* `call` passes `e` as its error. It is run with one, and with NULL. */
#define FAILS(call, result, expected, words)                       \
  do {                                                             \
    puzzles_error* e = NULL;                                       \
    CHECK((call) == (result));                                     \
    e = (puzzles_error*)memset(&last, 'x', sizeof last);           \
    CHECK((call) == (result));                                     \
    CHECK(last.code == (expected) && strstr(last.message, words)); \
  } while (0)
#define GIVES_NULL(call, code, words) FAILS(call, NULL, code, words)
#define GIVES_CODE(call, code, words) FAILS(call, code, code, words)

static puzzles_error last;

static void arguments(void) {
  const int32_t code = PUZZLES_ERROR_ARGUMENT;
  const puzzles_move move = {'L', 0};
  GIVES_CODE(puzzles_block_min_holes(NULL, e), code, "board is NULL");
  GIVES_NULL(puzzles_block_find_holes(NULL, e), code, "board is NULL");
  GIVES_NULL(puzzles_block_find_route(NULL, e), code, "board is NULL");
  GIVES_NULL(puzzles_loopover_solve(NULL, BOARD, NULL, e), code, "board is NULL");
  GIVES_NULL(puzzles_loopover_apply(NULL, "", LRUD, e), code, "board is NULL");
  GIVES_NULL(puzzles_loopover_apply(BOARD, NULL, LRUD, e), code, "moves is NULL");
  GIVES_NULL(puzzles_loopover_apply(BOARD, "", 4, e), code, "notation");
  GIVES_CODE(puzzles_loopover_check(NULL, BOARD, "", LRUD, e), code, "board is NULL");
  GIVES_CODE(puzzles_loopover_check(BOARD, BOARD, NULL, LRUD, e), code, "moves is NULL");
  GIVES_CODE(puzzles_loopover_check(BOARD, BOARD, "", UINT32_MAX, e), code, "notation");
  GIVES_NULL(puzzles_loopover_scramble(1, 5, 0, e), code, "at least 2x2");
  GIVES_NULL(puzzles_moves_format(NULL, 1, LRUD, e), code, "items is NULL");
  GIVES_NULL(puzzles_moves_format(&move, 1, 4, e), code, "notation");
  CHECK(last.line == 0 && last.column == 0);
  puzzles_cells_free(NULL);
  puzzles_moves_free(NULL);
  puzzles_string_free(NULL);
}

static void texts(void) {
  GIVES_CODE(puzzles_block_min_holes("b..$\n..x.", e), PUZZLES_ERROR_BOARD, "'x'");
  CHECK(last.line == 2 && last.column == 3);
  GIVES_NULL(puzzles_block_find_holes("b...", e), PUZZLES_ERROR_BOARD, "no goal");
  GIVES_NULL(puzzles_block_find_route("\xff", e), PUZZLES_ERROR_BOARD, "UTF-8");
  GIVES_NULL(puzzles_loopover_solve("AB\nCE", NULL, NULL, e), PUZZLES_ERROR_BOARD, "'D'");
  GIVES_NULL(puzzles_loopover_solve(BOARD, "AB\nCE", NULL, e), PUZZLES_ERROR_TARGET, "'E'");
  GIVES_NULL(puzzles_loopover_apply("[\"A\\u0042\", \"C", "", LRUD, e), PUZZLES_ERROR_BOARD,
             "closed");
  GIVES_NULL(puzzles_loopover_apply(BOARD, "L0 U2", LRUD, e), PUZZLES_ERROR_MOVES, "'U2'");
  CHECK(last.line == 1 && last.column == 4);
  GIVES_CODE(puzzles_loopover_check("", NULL, "", LRUD, e), PUZZLES_ERROR_BOARD, "no board");
  GIVES_CODE(puzzles_loopover_check(BOARD, "ABC\nDEF", "", LRUD, e), PUZZLES_ERROR_TARGET, "2x3");
  GIVES_CODE(puzzles_loopover_check(BOARD, NULL, "1C0", LRUD, e), PUZZLES_ERROR_MOVES,
             "row-column");
  const puzzles_move moves[] = {{'L', 0}, {'L' + 256, 0}};
  GIVES_NULL(puzzles_moves_format(moves, 2, LRUD, e), PUZZLES_ERROR_MOVES, "items[1]");

  char* wide = repeated(".", 16385);
  GIVES_CODE(puzzles_block_min_holes(wide, e), PUZZLES_ERROR_TOO_LARGE, "16384");
  GIVES_NULL(puzzles_loopover_scramble(2, 4097, 0, e), PUZZLES_ERROR_TOO_LARGE, "4096");
  free(wide);
}

static void no_answers(void) {
  GIVES_CODE(puzzles_block_min_holes("bb.$", e), PUZZLES_IMPOSSIBLE, "cannot be blocked");
  GIVES_NULL(puzzles_block_find_holes("bb.$", e), PUZZLES_IMPOSSIBLE, "cannot be blocked");
  GIVES_NULL(puzzles_block_find_route("bHH$", e), PUZZLES_IMPOSSIBLE, "cannot be won");
  GIVES_NULL(puzzles_loopover_solve("BAC/DEF/GHI", NULL, NULL, e), PUZZLES_IMPOSSIBLE, "odd");
  GIVES_CODE(puzzles_loopover_check(BOARD, NULL, "", LRUD, e), PUZZLES_NOT_SOLVED, "'B'");
}

static void options(void) {
  const int32_t code = PUZZLES_ERROR_ARGUMENT;
  puzzles_options known = options_for(10, 0);
  GIVES_NULL(puzzles_loopover_solve(BOARD, NULL, &known, e), code, "effort");
  known = options_for(1, 0);
  const uint32_t first_size = 16 + 2 * sizeof(void*);
  known.size = first_size - 1;
  GIVES_NULL(puzzles_loopover_solve(BOARD, NULL, &known, e), code, "size");

  /* Each size that a caller could have, with nothing readable after it. */
  for (uint32_t size = first_size; size <= sizeof known + 1; size++) {
    puzzles_options* exact = (puzzles_options*)calloc(1, size);
    CHECK(exact);
    memcpy(exact, &size, sizeof size);
    puzzles_moves* moves = puzzles_loopover_solve(BOARD, NULL, exact, NULL);
    CHECK(moves && moves->count == 1);
    puzzles_moves_free(moves);
    free(exact);
  }

  /* As a program built against some later version would pass them. */
  puzzles_options* later = (puzzles_options*)calloc(1, 4096);
  CHECK(later);
  later->size = 4096;
  puzzles_moves* moves = puzzles_loopover_solve(BOARD, NULL, later, NULL);
  CHECK(moves && moves->count == 1);
  puzzles_moves_free(moves);
  ((char*)later)[4095] = 1;
  GIVES_NULL(puzzles_loopover_solve(BOARD, NULL, later, e), code, "byte 4095");
  later->size = 4097;
  GIVES_NULL(puzzles_loopover_solve(BOARD, NULL, later, e), code, "size");
  free(later);
}

int main(void) {
  arguments();
  texts();
  no_answers();
  options();
  return 0;
}
