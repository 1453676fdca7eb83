/* Prints what seeded calls give, so that two machines can be compared. It reaches every method. */

#include "boards.h"

static void print(const char* board, const char* target, const puzzles_options* options) {
  puzzles_moves* moves = puzzles_loopover_solve(board, target, options, NULL);
  CHECK(moves && reaches(board, target, options, moves));
  char* text = puzzles_moves_format(moves->items, moves->count, PUZZLES_NOTATION_LRUD, NULL);
  printf("%u: %s\n", (unsigned)moves->lower_bound, text);
  puzzles_string_free(text);
  puzzles_moves_free(moves);
}

/* The target has this many colours, and the board is this many shifts from it. */
static void print_level(unsigned side, unsigned colours, size_t shifts, int is_told) {
  puzzles_options options = options_for(4, 2);
  options.flags = PUZZLES_FLAG_REPEATS;
  char *target = repeated("      ", side * side), *end = target;
  for (unsigned tile = 1; tile <= side * side; tile++) {
    end += sprintf(end, "%u%c", tile % colours, tile % side ? ',' : '\n');
  }
  puzzles_moves* moves = puzzles_loopover_random_moves(side, side, shifts, 1, NULL);
  char* text = puzzles_moves_format(moves->items, moves->count, PUZZLES_NOTATION_LRUD, NULL);
  char* board = puzzles_loopover_apply_with(target, text, &options, NULL);
  options.known_moves = is_told ? text : NULL;
  print(board, target, &options);
  puzzles_string_free(board);
  puzzles_string_free(text);
  puzzles_moves_free(moves);
  free(target);
}

int main(void) {
  const uint32_t shapes[][2] = {{3, 3},  {4, 4},  {5, 5},   {8, 7},  {13, 13},
                                {2, 30}, {4, 19}, {20, 20}, {60, 70}};
  const puzzles_options options = options_for(4, 2);
  for (size_t at = 0; at <= COUNT(shapes); at++) {
    char* board = at < COUNT(shapes)
                      ? puzzles_loopover_scramble(shapes[at][0], shapes[at][1], 1, NULL)
                      : make_board(30, 40, 90, "R3 C4");
    print(board, NULL, &options);
    puzzles_string_free(board);
  }
  print_level(20, 400, 50, 0);
  print_level(20, 400, 200, 1);
  print_level(4, 4, 99, 0);
  print_level(8, 3, 999, 0);
  print_level(30, 4, 9999, 0);
  return 0;
}
