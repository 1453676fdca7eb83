/* Prints what the boards of plan.h give, so that two machines can be compared. */

#include "check.h"

typedef struct {
  unsigned rows, columns, colours, reversed, shifts, is_known;
  const char* methods;
} row;

static const row PLAN[] = {
#include "plan.h"
};

/* From malloc. */
static char* text_of(row board, unsigned reversed) {
  char *text = repeated("      ", board.rows * board.columns), *end = text;
  for (unsigned cell = 0; cell < board.rows * board.columns; cell++) {
    unsigned tile = cell < reversed ? reversed - 1 - cell : cell;
    end += sprintf(end, "%u%c", board.colours ? tile * tile / 7 % board.colours : tile,
                   (cell + 1) % board.columns ? ',' : '\n');
  }
  return text;
}

static void print(row plan) {
  puzzles_options options = options_for(PUZZLES_EFFORT_DEFAULT, 2);
  options.flags = plan.colours ? PUZZLES_FLAG_REPEATS : 0;
  char *start = text_of(plan, plan.reversed), *target = text_of(plan, 0);
  puzzles_moves* shifts =
      puzzles_loopover_random_moves(plan.rows, plan.columns, plan.shifts, 1, NULL);
  char* known = puzzles_moves_format(shifts->items, shifts->count, PUZZLES_NOTATION_LRUD, NULL);
  char* board = puzzles_loopover_apply_with(start, known, &options, NULL);
  options.known_moves = plan.is_known ? known : NULL;
  puzzles_moves* moves = puzzles_loopover_solve(board, target, &options, NULL);
  CHECK(moves && reaches(board, target, &options, moves));
  char* text = puzzles_moves_format(moves->items, moves->count, PUZZLES_NOTATION_LRUD, NULL);
  printf("%u: %s\n", (unsigned)moves->lower_bound, text);
  puzzles_string_free(text), puzzles_string_free(board), puzzles_string_free(known);
  puzzles_moves_free(moves), puzzles_moves_free(shifts);
  free(start), free(target);
}

int main(void) {
  for (size_t at = 0; at < COUNT(PLAN); at++) print(PLAN[at]);
  return 0;
}
