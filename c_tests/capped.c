/* With the address space capped, a call gives PUZZLES_ERROR_MEMORY or a valid answer. A search
 * that has a solution keeps it. */

#define _XOPEN_SOURCE 700

#include <sys/wait.h>

#include "cap.h"

enum { ANSWERED = 10, REFUSED };

/* A search that was cut short counts as refused. */
static int solve(uint32_t side, puzzles_options options, size_t spare) {
  int has_solution = 0;
  options.progress = note_solution;
  options.user_data = &has_solution;
  char* board = puzzles_loopover_scramble(side, side, 1, NULL);
  puzzles_error error;
  set_cap(spare);
  puzzles_moves* moves = puzzles_loopover_solve(board, NULL, &options, &error);
  lift_cap();
  CHECK(moves ? solves(board, moves) : error.code == PUZZLES_ERROR_MEMORY && !has_solution);
  return moves && !moves->stopped ? ANSWERED : REFUSED;
}

static int large_solve(size_t spare) { return solve(700, options_for(1, 0), spare); }

static int wide_search(size_t spare) { return solve(5, options_for(6, 4), spare); }

/* Stripes that are two shifts from solved, which the search tries to prove. */
static int nearly_solved_picture(size_t spare) {
  char* target = repeated("A", 1001 * 1000);
  for (size_t at = 0; target[at]; at++) target[at] = at % 1001 == 1000 ? '\n' : "ABCD"[at / 250250];
  puzzles_options options = options_for(5, 0);
  options.flags = PUZZLES_FLAG_REPEATS;
  options.known_moves = "D0 U5";
  char* board = puzzles_loopover_apply_with(target, options.known_moves, &options, NULL);
  set_cap(spare < 140 * MIB ? spare : 140 * MIB);
  puzzles_moves* moves = puzzles_loopover_solve(board, target, &options, NULL);
  CHECK(!moves || moves->count == 2);
  return moves && !moves->stopped ? ANSWERED : REFUSED;
}

static int long_route(size_t spare) {
  char* board = corridor(2000);
  puzzles_error error;
  set_cap(spare);
  puzzles_cells* route = puzzles_block_find_route(board, &error);
  CHECK(route ? route->count == 667 * 667 : error.code == PUZZLES_ERROR_MEMORY);
  return route ? ANSWERED : REFUSED;
}

/* Each try has a process of its own, so that it cannot use what an earlier one freed. */
static void try_caps(int (*call)(size_t)) {
  const size_t spares[] = {0, MIB / 2, 2 * MIB, 5 * MIB, 7 * MIB, 12 * MIB, 24 * MIB, 1000 * MIB};
  int answers = 0;
  for (size_t i = 0; i < COUNT(spares); i++) {
    int status = 0;
    pid_t child = fork();
    if (child == 0) _exit(call(spares[i]));
    CHECK(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    CHECK(WEXITSTATUS(status) == ANSWERED || WEXITSTATUS(status) == REFUSED);
    answers += WEXITSTATUS(status) == ANSWERED;
  }
  CHECK(answers > 0 && answers < (int)COUNT(spares));
}

int main(void) {
  try_caps(large_solve);
  try_caps(wide_search);
  try_caps(nearly_solved_picture);
  try_caps(long_route);
  return 0;
}
