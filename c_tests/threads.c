/* Eight threads make their first calls together, on small stacks, and agree. */

#define _XOPEN_SOURCE 700

#include <pthread.h>

#include "check.h"

enum { THREADS = 8, SHAPES = 4 };

static pthread_barrier_t start;
static char* winding;

static void* work(void* results) {
  const uint32_t sides[SHAPES] = {4, 6, 16, 120};
  pthread_barrier_wait(&start);
  for (size_t i = 0; i < SHAPES; i++) {
    char* board = puzzles_loopover_scramble(sides[i], sides[i], 5, NULL);
    puzzles_options options = options_for(i == 0 ? PUZZLES_EFFORT_SHORTEST : 4, 2);
    puzzles_moves* moves = puzzles_loopover_solve(board, NULL, &options, NULL);
    CHECK(moves && solves(board, moves));
    ((puzzles_moves**)results)[i] = moves;
    puzzles_string_free(board);
  }
  puzzles_cells* route = puzzles_block_find_route(winding, NULL);
  CHECK(puzzles_block_min_holes(winding, NULL) == 1 && route && route->count == 667 * 667);
  puzzles_cells_free(route);
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  puzzles_moves* results[THREADS][SHAPES];
  pthread_attr_t small;
  winding = corridor(2000);
  CHECK(pthread_barrier_init(&start, NULL, THREADS) == 0 && pthread_attr_init(&small) == 0);
  CHECK(pthread_attr_setstacksize(&small, 256 << 10) == 0);
  for (size_t t = 0; t < THREADS; t++)
    CHECK(!pthread_create(&threads[t], &small, work, results[t]));
  for (size_t t = 0; t < THREADS; t++) CHECK(!pthread_join(threads[t], NULL));
  for (size_t t = 1; t < THREADS; t++) {
    for (size_t i = 0; i < SHAPES; i++) {
      const puzzles_moves *first = results[0][i], *other = results[t][i];
      CHECK(other->count == first->count && other->lower_bound == first->lower_bound);
      CHECK(memcmp(other->items, first->items, first->count * sizeof(puzzles_move)) == 0);
    }
  }
  return 0;
}
