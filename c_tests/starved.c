/* Makes memory run out at one point of a call after another, and refuses threads. It needs glibc.
 */

#define _GNU_SOURCE

#include <dlfcn.h>

#include "boards.h"
#include "refusing.h"

static int threads_left, threads_refused;

int pthread_create(pthread_t* thread, const pthread_attr_t* settings, void* (*run)(void*),
                   void* data) {
  int (*real)(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
  *(void**)&real = dlsym(RTLD_NEXT, "pthread_create");
  if (threads_left-- > 0) return real(thread, settings, run, data);
  threads_refused++;
  return EAGAIN;
}

/* `call` passes `&error`. With enough memory it gives `expected`, and before that, the one error.
 */
#define STARVE(call, expected)                      \
  do {                                              \
    puzzles_error error;                            \
    long allowed = 0;                               \
    do {                                            \
      allocations_left = allowed;                   \
      allowed++;                                    \
      call;                                         \
      allocations_left = -1;                        \
    } while (error.code == PUZZLES_ERROR_MEMORY);   \
    CHECK(allowed > 1 && error.code == (expected)); \
  } while (0)

/* Ends a child of `is_forking`, and in the parent gives how many of them were stopped. */
static int join_children(int stopped) {
  if (is_child) _exit(stopped ? 2 : 0);
  const int stops = children[2];
  CHECK(children[0] > 0 && children[1] == 0 && !stopped);
  memset(children, 0, sizeof children);
  return stops;
}

/* Refuses each allocation of the search in turn. */
static void starve_with(const char* board, const char* target, puzzles_options options) {
  int has_solution = 0;
  puzzles_error error;
  options.progress = note_solution;
  options.user_data = &has_solution;
  is_forking = 1;
  puzzles_moves* moves = puzzles_loopover_solve(board, target, &options, &error);
  is_forking = 0, allocations_left = -1;
  CHECK(moves ? reaches(board, target, &options, moves)
              : is_child && error.code == PUZZLES_ERROR_MEMORY && !has_solution);
  CHECK(join_children(moves && moves->stopped) > 0);
  puzzles_moves_free(moves);
}

static void starve_solve(char* board, uint32_t effort) {
  starve_with(board, NULL, options_for(effort, 1));
  puzzles_string_free(board);
}

static void allocations(void) {
  const char* floor = "# a title\n[\"b..\\u002e..$\", \".......\"]";
  STARVE(puzzles_block_min_holes(floor, &error), PUZZLES_OK);
  STARVE(puzzles_block_min_holes("title\nb..$\n....", &error), PUZZLES_ERROR_BOARD);
  STARVE(puzzles_cells_free(puzzles_block_find_holes(floor, &error)), PUZZLES_OK);
  STARVE(puzzles_cells_free(puzzles_block_find_route(floor, &error)), PUZZLES_OK);
  STARVE(puzzles_string_free(puzzles_loopover_scramble(9, 9, 1, &error)), PUZZLES_OK);
  STARVE(puzzles_string_free(puzzles_loopover_apply("2 2\nx y\nz w", "\"\\u004c0\"", 0, &error)),
         PUZZLES_OK);
  STARVE(puzzles_string_free(puzzles_moves_convert("L0 L0 D1x3", 0, 1, &error)), PUZZLES_OK);
  STARVE(puzzles_string_free(puzzles_moves_invert("L0 L0 D1x3", 0, &error)), PUZZLES_OK);
  STARVE(puzzles_loopover_check("ab/cd", "badc", "U0", 0, &error), PUZZLES_NOT_SOLVED);

  starve_solve(puzzles_loopover_scramble(3, 3, 1, NULL), 2);
  starve_solve(puzzles_loopover_scramble(3, 4, 1, NULL), PUZZLES_EFFORT_SHORTEST);
  starve_solve(puzzles_loopover_scramble(7, 7, 1, NULL), 2);
  starve_solve(puzzles_loopover_scramble(10, 10, 1, NULL), 3);
  starve_solve(puzzles_loopover_scramble(20, 20, 1, NULL), 2);
  starve_solve(puzzles_loopover_scramble(26, 26, 1, NULL), 2);
  /* Annealing, then a patch, and a parity swap with insertions. */
  starve_solve(make_board(20, 20, 0, "R3 C4 -R7 -C9 R8 C2 R5 3C5 -R5 -3C5"), 2);
  starve_solve(make_board(12, 17, 40, ""), 2);
  starve_solve(make_board(12, 17, 3, ""), 2);

  STARVE(puzzles_moves_free(puzzles_loopover_random_moves(9, 9, 50, 1, &error)), PUZZLES_OK);
  puzzles_options options = options_for(2, 1);
  options.known_moves = "R0 U1 L2 D3 R1 U0 L3 D2 R0 U2 L1 D1";
  char* level = puzzles_loopover_apply("ABCD/EFGH/IJKL/MNOP", options.known_moves, 0, NULL);
  starve_with(level, NULL, options);
  puzzles_string_free(level);
  /* Deals and annealing, then a search from both ends, and a walk with a table. */
  options = options_for(3, 1);
  options.flags = PUZZLES_FLAG_REPEATS;
  starve_with("ABBAB/BABAA/ABBAB/BAABA", "AAAAA/AAAAA/BBBBB/BBBBB", options);
  options.effort = PUZZLES_EFFORT_SHORTEST;
  starve_with("DCAB/BADC/CDAB/ABDC", "AAAA/BBBB/CCCC/DDDD", options);
  starve_with("CAB/BAD/CDE", "AAB/BCC/DDE", options);
}

static void drags_free_cells_and_levels(void) {
  puzzles_options options = options_for(2, 1);
  options.flags = PUZZLES_FLAG_DRAGS;
  const unsigned sides[] = {3, 6, 15};
  for (size_t at = 0; at < COUNT(sides); at++) {
    char* board = puzzles_loopover_scramble(sides[at], sides[at], 1, NULL);
    starve_with(board, NULL, options);
    puzzles_string_free(board);
  }
  options.flags |= PUZZLES_FLAG_REPEATS;
  starve_with("ABBABC/BACAAB/ACBABB/BAABCA", "AAAAAA/AAAABB/BBBBBB/BBCCCC", options);
  options.flags = PUZZLES_FLAG_DRAGS;
  options.wildcard = "_";
  starve_with("HAIK/EFGL/CDBP/MNOJ", "ABCD/EF__/____/____", options);
  options.flags = PUZZLES_FLAG_REPEATS;
  starve_with("ABBAB/BACAA/ACBAB/BAABC", "AAAAA/BB___/_____/____C", options);
  STARVE(puzzles_loopover_check_with("AB/CD", "B_/__", "L0x3", &options, &error), PUZZLES_OK);

  options = options_for(2, 1);
  options.flags = PUZZLES_FLAG_DRAGS;
  STARVE(puzzles_moves_free(puzzles_loopover_level("ABCD/EFGH", 4, 1, &options, &error)),
         PUZZLES_OK);
  options.flags = PUZZLES_FLAG_REPEATS;
  STARVE(puzzles_moves_free(puzzles_loopover_level("AAAB/ABBA/BBAB", 4, 1, &options, &error)),
         PUZZLES_OK);
  options.flags = PUZZLES_FLAG_DRAGS;
  puzzles_error outcome;
  is_forking = 1;
  puzzles_moves* level = puzzles_loopover_level("ABCD/EFGH/IJKL", 4, 1, &options, &outcome);
  is_forking = 0, allocations_left = -1;
  CHECK(level ? level->count == 4 && !level->stopped
              : is_child && outcome.code == PUZZLES_ERROR_MEMORY);
  join_children(0);
  STARVE(puzzles_string_free(puzzles_moves_text(level, 0, &error)), PUZZLES_OK);
  puzzles_moves_free(level);
}

static void counts_reviews_and_parts(void) {
  const char* board = "BCDA/EFLH/IJGK";
  STARVE(puzzles_solutions_free(puzzles_loopover_all_shortest(board, NULL, 3, NULL, &error)),
         PUZZLES_OK);
  puzzles_options options = options_for(2, 1);
  options.shorter_than = 6, options.part = 1, options.parts = 2;
  STARVE(puzzles_moves_free(puzzles_loopover_solve("BACD/EFGH/IJKL", NULL, &options, &error)),
         PUZZLES_NOT_FOUND);

  options = options_for(2, 1);
  puzzles_error error;
  is_forking = 1;
  puzzles_review* review = puzzles_loopover_review(board, NULL, "R0 U1 L2", &options, &error);
  is_forking = 0, allocations_left = -1;
  CHECK(review ? review->count == 4 && solves(board, review->solution)
               : is_child && error.code == PUZZLES_ERROR_MEMORY);
  join_children(0);
  puzzles_review_free(review);
}

static int are_same(const puzzles_moves* a, const puzzles_moves* b) {
  return a && b && !a->stopped && !b->stopped && a->count == b->count &&
         memcmp(a->items, b->items, a->count * sizeof(puzzles_move)) == 0;
}

static void threads(void) {
  char* board = puzzles_loopover_scramble(6, 6, 1, NULL);
  puzzles_options options = options_for(5, 1);
  puzzles_moves* alone = puzzles_loopover_solve(board, NULL, &options, NULL);
  options.threads = 4;
  threads_left = 4;
  puzzles_moves* fewer = puzzles_loopover_solve(board, NULL, &options, NULL);
  CHECK(threads_refused > 0 && are_same(fewer, alone));

  /* Threads that start, but get no memory. */
  const pthread_t self = pthread_self();
  threads_left = 1000;
  only_thread = &self;
  puzzles_moves* starved = puzzles_loopover_solve(board, NULL, &options, NULL);
  only_thread = NULL;
  CHECK(threads_left < 1000 && are_same(starved, alone));
}

int main(void) {
  allocations();
  drags_free_cells_and_levels();
  counts_reviews_and_parts();
  threads();
  return 0;
}
