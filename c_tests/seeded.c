/* Prints what the boards of seeded.h give, so that two machines can be compared. */

#include "check.h"

typedef struct {
  unsigned rows, columns, colours, reversed, slid, shifts, is_known, in_drags, wanted;
} row;

static const row BOARDS[] = {
#include "seeded.h"
};

/* From malloc. */
static char* text_of(row board, unsigned reversed, unsigned slid, unsigned wanted) {
  char *text = repeated("      ", board.rows * board.columns), *end = text;
  for (unsigned cell = 0; cell < board.rows * board.columns; cell++) {
    unsigned tile = (cell + slid * board.columns) % (board.rows * board.columns);
    if (tile < reversed) tile = reversed - 1 - tile;
    if (board.colours) tile = tile * tile / 7 % board.colours;
    end += wanted && cell >= wanted ? sprintf(end, "?") : sprintf(end, "%u", tile);
    end += sprintf(end, (cell + 1) % board.columns ? "," : "\n");
  }
  return text;
}

static void print(row given) {
  puzzles_options options = options_for(PUZZLES_EFFORT_DEFAULT, 2);
  options.flags =
      (given.colours ? PUZZLES_FLAG_REPEATS : 0) | (given.in_drags ? PUZZLES_FLAG_DRAGS : 0);
  options.wildcard = given.wanted ? "?" : NULL;
  char *start = text_of(given, given.reversed, given.slid, 0),
       *target = text_of(given, 0, 0, given.wanted);
  puzzles_moves* shifts =
      puzzles_loopover_random_moves(given.rows, given.columns, given.shifts, 1, NULL);
  char* known = puzzles_moves_format(shifts->items, shifts->count, PUZZLES_NOTATION_LRUD, NULL);
  char* board = puzzles_loopover_apply_with(start, known, &options, NULL);
  options.known_moves = given.is_known ? known : NULL;
  puzzles_moves* moves = puzzles_loopover_solve(board, target, &options, NULL);
  CHECK(moves && reaches(board, target, &options, moves));
  char* text = puzzles_moves_text(moves, PUZZLES_NOTATION_LRUD, NULL);
  printf("%u: %s\n", (unsigned)moves->lower_bound, text);
  puzzles_string_free(text), puzzles_string_free(board), puzzles_string_free(known);
  puzzles_moves_free(moves), puzzles_moves_free(shifts);
  free(start), free(target);
}

int main(void) {
  for (size_t at = 0; at < COUNT(BOARDS); at++) print(BOARDS[at]);
  for (uint32_t flags = 0; flags <= PUZZLES_FLAG_DRAGS; flags += PUZZLES_FLAG_DRAGS) {
    puzzles_options options = options_for(3, 2);
    options.flags = flags | PUZZLES_FLAG_REPEATS;
    puzzles_moves* level = puzzles_loopover_level("AAAAB/BBBCC/CCDDD/DEEEE", 7, 1, &options, NULL);
    char* text = puzzles_moves_text(level, PUZZLES_NOTATION_LRUD, NULL);
    CHECK(text);
    puts(text);
    puzzles_string_free(text), puzzles_moves_free(level);
  }
  return 0;
}
