/* Every function, on good input. */

#include "check.h"
#include "published.h"

static puzzles_error error;

/* The error, filled with rubbish that a call must replace. */
static puzzles_error* dirty(void) { return (puzzles_error*)memset(&error, 'x', sizeof error); }

static int is_clean(void) {
  return error.code == PUZZLES_OK && !error.line && !error.column && !error.message[0];
}

static void check_text(char* text, const char* expected) {
  CHECK(text && is_clean() && strcmp(text, expected) == 0);
  puzzles_string_free(text);
}

static void block(void) {
  for (size_t i = 0; i < COUNT(BLOCK_EXAMPLES); i++) {
    int expected = BLOCK_EXAMPLES[i].holes;
    CHECK(puzzles_block_min_holes(BLOCK_EXAMPLES[i].board, dirty()) == expected);
    CHECK(expected < 0 ? error.code == PUZZLES_IMPOSSIBLE : is_clean());
    puzzles_cells* holes = puzzles_block_find_holes(BLOCK_EXAMPLES[i].board, NULL);
    CHECK(expected < 0 ? !holes : holes && holes->count == (size_t)expected);
    CHECK(!holes || (holes->items == NULL) == (expected == 0));
    puzzles_cells_free(holes);
  }
  puzzles_cells* route = puzzles_block_find_route("....\nb..$", dirty());
  CHECK(route && is_clean() && route->count == 2);
  CHECK(route->items[0].row == 1 && route->items[0].column == 0 && route->items[1].column == 3);
  puzzles_cells_free(route);
}

static void loopover(void) {
  for (size_t i = 0; i < COUNT(LOOPOVER_EXAMPLES); i++) {
    puzzles_moves* moves = puzzles_loopover_solve(LOOPOVER_EXAMPLES[i].board, NULL, NULL, dirty());
    CHECK(moves && is_clean() && solves(LOOPOVER_EXAMPLES[i].board, moves) && !moves->stopped);
    CHECK(moves->count == LOOPOVER_EXAMPLES[i].moves && moves->lower_bound == moves->count);
    puzzles_moves_free(moves);
  }
  puzzles_moves* moves = puzzles_loopover_solve("xyz\n123", "xyz\n312", NULL, NULL);
  CHECK(moves && moves->count == 1 && moves->items->direction == 'R' && moves->items->index == 1);
  puzzles_moves_free(moves);
  moves = puzzles_loopover_solve("AB\nCD", NULL, NULL, NULL);
  CHECK(moves && moves->count == 0 && moves->items == NULL);
  puzzles_moves_free(moves);

  const puzzles_move items[] = {{'L', 0}, {'L', 0}, {'U', 2}};
  const uint32_t lrud = PUZZLES_NOTATION_LRUD, row_column = PUZZLES_NOTATION_ROW_COLUMN;
  check_text(puzzles_moves_format(items, 3, lrud, dirty()), "L0 L0 U2");
  check_text(puzzles_moves_format(items, 3, row_column, dirty()), "-2R0 -1C2");
  check_text(puzzles_moves_format(NULL, 0, lrud, dirty()), "");
  check_text(puzzles_loopover_apply("ABC\nDEF", "R0 U2", lrud, dirty()), "CAF\nDEB");
  check_text(puzzles_loopover_scramble(3, 3, 1, dirty()), "GCA\nFDE\nHBI");
  CHECK(puzzles_loopover_check("CAB\nDEF", NULL, "2R0", row_column, dirty()) == 2 && is_clean());
}

static int32_t stop_at_once(void* first, size_t best, size_t lower_bound) {
  CHECK(*(size_t*)first == 0 && lower_bound < best);
  *(size_t*)first = best;
  return 7;
}

/* A size for each method, on two threads. */
static void searches(void) {
  const uint32_t sides[] = {4, 7, 18, 90};
  for (size_t i = 0; i < COUNT(sides); i++) {
    char* board = puzzles_loopover_scramble(sides[i], sides[i], 1, NULL);
    puzzles_options options = options_for(4, 2);
    puzzles_moves* moves = puzzles_loopover_solve(board, NULL, &options, NULL);
    CHECK(moves && solves(board, moves) && !moves->stopped);
    puzzles_moves_free(moves);

    size_t first = 0;
    options = options_for(PUZZLES_EFFORT_SHORTEST, 2);
    options.progress = stop_at_once;
    options.user_data = &first;
    moves = puzzles_loopover_solve(board, NULL, &options, dirty());
    CHECK(moves && is_clean() && solves(board, moves) && moves->stopped && moves->count == first);
    puzzles_moves_free(moves);

    options.progress = NULL;
    options.time_limit_ms = 30;
    moves = puzzles_loopover_solve(board, NULL, &options, NULL);
    CHECK(moves && solves(board, moves) && moves->stopped == (moves->lower_bound < moves->count));
    puzzles_moves_free(moves);
    puzzles_string_free(board);
  }
}

int main(void) {
  CHECK(puzzles_version() >= PUZZLES_VERSION);
  block();
  loopover();
  searches();
  return 0;
}
