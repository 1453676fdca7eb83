/* Known moves, repeated tiles, drags, free cells and levels. */

#include "check.h"

static puzzles_error error;

/* The length of the solution, or the code of the failure. */
static int64_t length(const char* board, const char* target, const puzzles_options* options) {
  puzzles_moves* moves = puzzles_loopover_solve(board, target, options, &error);
  int64_t result = moves ? (int64_t)moves->count : error.code;
  puzzles_moves_free(moves);
  return result;
}

static void random_and_known_moves(void) {
  puzzles_moves* moves = puzzles_loopover_random_moves(4, 4, 9, 1, &error);
  CHECK(moves && moves->count == 9 && moves->lower_bound == 0 && !moves->stopped);
  puzzles_options options = options_for(1, 1);
  options.notation = PUZZLES_NOTATION_ROW_COLUMN;
  char* text = puzzles_moves_format(moves->items, moves->count, options.notation, NULL);
  char* board = puzzles_loopover_apply_with("ABCD/EFGH/IJKL/MNOP", text, &options, NULL);
  CHECK(length(board, NULL, &options) > 9);
  options.known_moves = text;
  CHECK(length(board, NULL, &options) == 9);
  options.known_moves = "";
  CHECK(length(board, NULL, &options) == PUZZLES_ERROR_MOVES);
  /* A field that the size cuts through reads as zero. */
  options.size = (uint32_t)(offsetof(puzzles_options, notation) - 1);
  CHECK(length(board, NULL, &options) > 9);
  puzzles_string_free(board);
  puzzles_string_free(text);
  puzzles_moves_free(moves);

  moves = puzzles_loopover_random_moves(2, 2, 0, 1, NULL);
  CHECK(moves && moves->count == 0 && !moves->items);
  puzzles_moves_free(moves);
  CHECK(!puzzles_loopover_random_moves(1, 4, 1, 1, &error) && error.code == PUZZLES_ERROR_ARGUMENT);
  CHECK(!puzzles_loopover_random_moves(4, 4, SIZE_MAX, 1, &error));
  CHECK(error.code == PUZZLES_ERROR_TOO_LARGE);
}

static void repeats(void) {
  puzzles_options options = options_for(0, 1);
  CHECK(length("ABA/BAB", "AAA/BBB", &options) == PUZZLES_ERROR_BOARD);
  options.flags = PUZZLES_FLAG_REPEATS;
  CHECK(length("ABA/BAB", "AAA/BBB", &options) == 1);
  CHECK(length("ABA/BAB", NULL, &options) == PUZZLES_ERROR_ARGUMENT);
  CHECK(length("ABA/BAB", "AAA/ABB", &options) == PUZZLES_ERROR_TARGET);
  options.effort = 77; /* The _with functions ignore it. */
  CHECK(puzzles_loopover_check_with("ABA/BAB", "AAA/BBB", "U1", &options, NULL) == 1);
  CHECK(puzzles_loopover_check_with("ABA/BAB", "AAA/BBB", "", &options, NULL) ==
        PUZZLES_NOT_SOLVED);
  CHECK(puzzles_loopover_check_with("BA/CD", NULL, "L0", NULL, NULL) == 1);
  CHECK(!puzzles_loopover_apply_with(NULL, "", &options, &error));
  CHECK(error.code == PUZZLES_ERROR_ARGUMENT);
}

static void drags(void) {
  puzzles_options options = options_for(0, 1);
  puzzles_moves* moves = puzzles_loopover_solve("DEABC/FGHIJ", NULL, &options, NULL);
  CHECK(moves->count == 2 && !moves->amounts);
  puzzles_moves_free(moves);
  options.flags = PUZZLES_FLAG_DRAGS;
  moves = puzzles_loopover_solve("DEABC/FGHIJ", NULL, &options, NULL);
  CHECK(moves->count == 1 && moves->lower_bound == 1 && moves->amounts[0] == 2);
  char* text = puzzles_moves_text(moves, PUZZLES_NOTATION_ROW_COLUMN, NULL);
  CHECK(strcmp(text, "-2R0") == 0 && reaches("DEABC/FGHIJ", NULL, &options, moves));
  CHECK(!puzzles_moves_text(moves, 4, &error) && error.code == PUZZLES_ERROR_ARGUMENT);
  CHECK(!puzzles_moves_text(NULL, 0, &error) && error.code == PUZZLES_ERROR_ARGUMENT);
  puzzles_string_free(text), puzzles_moves_free(moves);
  moves = puzzles_loopover_solve("AB/CD", NULL, &options, NULL);
  CHECK(moves->count == 0 && !moves->amounts);
  puzzles_moves_free(moves);
}

static void free_cells(void) {
  puzzles_options options = options_for(0, 1);
  options.wildcard = "*";
  CHECK(length("BAC/DEF/GHI", "A**\n***\n***", &options) == 1);
  CHECK(length("BAC/DEF/GHI", NULL, &options) == PUZZLES_ERROR_ARGUMENT);
  options.size = (uint32_t)offsetof(puzzles_options, wildcard);
  CHECK(length("BAC/DEF/GHI", "A**\n***\n***", &options) == PUZZLES_ERROR_TARGET);
}

static void questions(void) {
  const char* board = "ACDBE/FGHIJ/KLMNO/PQRST/UVWXY";
  puzzles_options options = options_for(PUZZLES_EFFORT_SHORTEST, 1);
  options.shorter_than = 6;
  puzzles_moves* moves = puzzles_loopover_solve(board, NULL, &options, NULL);
  CHECK(moves->lower_bound >= 6 && !moves->stopped && reaches(board, NULL, &options, moves));
  puzzles_moves_free(moves);
  options.shorter_than = 9;
  CHECK(length(board, NULL, &options) == 8);
  CHECK(!puzzles_loopover_level("AB/CD", 1, 1, &options, &error));
  CHECK(error.code == PUZZLES_ERROR_ARGUMENT);
  /* A caller of version 1.2 asks no such question. */
  options.shorter_than = SIZE_MAX;
  CHECK(length(board, NULL, &options) > 8);
  options.size = (uint32_t)offsetof(puzzles_options, shorter_than);
  CHECK(length(board, NULL, &options) == 8);
}

static void levels(void) {
  puzzles_moves* moves = puzzles_loopover_level("ABC/DEF/GHI", 6, 1, NULL, &error);
  CHECK(moves && moves->count == 6 && moves->lower_bound == 6 && !moves->stopped);
  char* text = puzzles_moves_text(moves, PUZZLES_NOTATION_LRUD, NULL);
  char* board = puzzles_loopover_apply("ABC/DEF/GHI", text, PUZZLES_NOTATION_LRUD, NULL);
  CHECK(length(board, NULL, NULL) == 6);
  puzzles_string_free(board), puzzles_string_free(text), puzzles_moves_free(moves);
  CHECK(!puzzles_loopover_level("AB/CD", 5, 1, NULL, &error) && error.code == PUZZLES_NOT_FOUND);
  CHECK(strstr(error.message, "the greatest par of this target is 4"));
  puzzles_options late = {0};
  late.size = sizeof late;
  late.flags = PUZZLES_FLAG_TIME_LIMIT;
  CHECK(!puzzles_loopover_level("AB/CD", 2, 1, &late, &error) && error.code == PUZZLES_STOPPED);
  CHECK(!puzzles_loopover_level(NULL, 1, 1, NULL, &error) && error.code == PUZZLES_ERROR_ARGUMENT);
  CHECK(!puzzles_loopover_level("AB/CD", SIZE_MAX, 1, NULL, &error));
  CHECK(error.code == PUZZLES_ERROR_TOO_LARGE);
}

static int is_text(char* text, const char* expected) {
  int is_same = text && strcmp(text, expected) == 0;
  puzzles_string_free(text);
  return is_same;
}

static void rewriting(void) {
  CHECK(is_text(puzzles_moves_convert("L0 L0 D1x3", 0, 1, &error), "-2R0 3C1"));
  CHECK(is_text(puzzles_moves_convert("L1 U3 // up", 2, 3, &error), "-1R0 1C2"));
  CHECK(is_text(puzzles_moves_invert("L0x3 U1", 0, &error), "D1 R0x3"));
  CHECK(is_text(puzzles_moves_invert("", 1, &error), ""));
  CHECK(!puzzles_moves_convert("R1 -C0'", 1, 0, &error));
  CHECK(error.code == PUZZLES_ERROR_MOVES && error.column == 4);
  CHECK(!puzzles_moves_convert("L0", 0, 4, &error) && error.code == PUZZLES_ERROR_ARGUMENT);
  CHECK(!puzzles_moves_invert(NULL, 0, &error) && error.code == PUZZLES_ERROR_ARGUMENT);
}

static void unknown_settings(void) {
  puzzles_options flagged = options_for(0, 1), written = flagged;
  flagged.flags = 1u << 31;
  written.notation = 4;
  CHECK(length("BA/CD", NULL, &flagged) == PUZZLES_ERROR_ARGUMENT);
  CHECK(length("BA/CD", NULL, &written) == PUZZLES_ERROR_ARGUMENT);
  CHECK(puzzles_loopover_check_with("BA/CD", NULL, "", &flagged, NULL) == PUZZLES_ERROR_ARGUMENT);
}

static void counts_and_reviews(void) {
  const char* board = "CDAB/EFGH";
  puzzles_solutions* all = puzzles_loopover_all_shortest(board, NULL, 5, NULL, &error);
  CHECK(all && all->length == 2 && all->count == 1 && all->listed == 1 &&
        solves(board, all->solutions[0]));
  CHECK(is_text(puzzles_moves_text(all->first_moves, 0, NULL), "L0 R0"));
  puzzles_solutions_free(all);
  all = puzzles_loopover_all_shortest(board, NULL, 0, NULL, &error);
  CHECK(all && all->count == 1 && all->listed == 0 && !all->solutions);
  puzzles_solutions_free(all);

  puzzles_options options = options_for(0, 1);
  options.flags = PUZZLES_FLAG_DRAGS;
  puzzles_review* review = puzzles_loopover_review(board, NULL, "U1 D1 L0x2", &options, &error);
  CHECK(review && review->count == 4 && !review->stopped &&
        reaches(board, NULL, &options, review->solution));
  const puzzles_position first = review->positions[0], last = review->positions[3];
  CHECK(first.best == 1 && first.next.index == 0 && first.next_amount == 2 &&
        review->positions[1].lower_bound == 2);
  CHECK(last.best == 0 && last.next.direction == 0 && last.next_amount == 0);
  puzzles_review_free(review);

  options.shorter_than = 1, options.part = 2, options.parts = 2;
  CHECK(length(board, NULL, &options) == PUZZLES_NOT_FOUND);
  CHECK(!puzzles_loopover_all_shortest(board, NULL, 1, &options, &error) &&
        error.code == PUZZLES_ERROR_ARGUMENT);
  CHECK(!puzzles_loopover_review(board, NULL, NULL, NULL, &error) &&
        error.code == PUZZLES_ERROR_ARGUMENT);
  puzzles_solutions_free(NULL);
  puzzles_review_free(NULL);
}

int main(void) {
  counts_and_reviews();
  random_and_known_moves();
  repeats();
  drags();
  free_cells();
  questions();
  levels();
  rewriting();
  unknown_settings();
  return 0;
}
