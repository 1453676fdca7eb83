/* Each limit is refused with next to no memory, and huge amounts cost nothing. */

#define _XOPEN_SOURCE 700

#include "cap.h"

static void check_refusal(const puzzles_error* error, int32_t code, const char* words) {
  if (error->code != code || !strstr(error->message, words)) fputs(error->message, stderr);
  CHECK(error->code == code && strstr(error->message, words));
}

/* Each puzzle gets `count` copies of its piece. */
static void refuse(const char* piece, size_t count, int32_t code, const char* block_words,
                   const char* loopover_words) {
  char* text = repeated(piece, count);
  puzzles_error error;
  set_cap(4 * MIB);
  if (block_words) {
    puzzles_block_min_holes(text, &error);
    check_refusal(&error, code, block_words);
  }
  puzzles_loopover_solve(text, NULL, NULL, &error);
  check_refusal(&error, code, loopover_words);
  puzzles_loopover_solve("AB\nCD", text, NULL, &error);
  check_refusal(&error, code == PUZZLES_ERROR_BOARD ? PUZZLES_ERROR_TARGET : code, loopover_words);
  lift_cap();
  free(text);
}

int main(void) {
  const int32_t too_large = PUZZLES_ERROR_TOO_LARGE;
  refuse(" ", 512 * MIB + 1, too_large, "512 MiB", "512 MiB");
  refuse(".\n", 100000000, too_large, "16384", "4096");
  refuse(".", 17000000, too_large, "16384", "4096");
  refuse("[", 10000000, PUZZLES_ERROR_BOARD, "two deep", "two deep");
  refuse("a aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n", 2, too_large,
         NULL, "64 bytes");

  puzzles_options options = options_for(1, 1);
  char* known = repeated("L0 ", 171 * MIB);
  puzzles_error error;
  options.known_moves = known;
  set_cap(4 * MIB);
  puzzles_loopover_solve("AB\nCD", NULL, &options, &error);
  check_refusal(&error, too_large, "512 MiB");
  lift_cap();
  free(known);

  char *brackets = repeated("[", 10000000), *moves = repeated("2000000000R0 -2000000000C1 ", 50000);
  set_cap(4 * MIB);
  puzzles_loopover_apply("AB\nCD", brackets, PUZZLES_NOTATION_LRUD, &error);
  check_refusal(&error, PUZZLES_ERROR_MOVES, "two deep");
  puzzles_loopover_scramble(UINT32_MAX, UINT32_MAX, 0, &error);
  check_refusal(&error, too_large, "4096");
  /* One shift at a time, these would take days. */
  CHECK(puzzles_loopover_check("AB\nCD", NULL, moves, PUZZLES_NOTATION_ROW_COLUMN, NULL) ==
        INT64_C(200000000000000));
  return 0;
}
